/** Moving a workload make-before-break, as a pure state machine over what the server shows. */
@NullMarked
package io.fedctl.api.impact.internal.karmada.move;

import org.jspecify.annotations.NullMarked;
