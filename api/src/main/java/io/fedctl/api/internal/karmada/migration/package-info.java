/** Moving a workload make-before-break, as a pure state machine over what the server shows. */
@NullMarked
package io.fedctl.api.internal.karmada.migration;

import org.jspecify.annotations.NullMarked;
