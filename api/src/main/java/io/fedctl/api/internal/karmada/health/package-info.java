/** Whether what Karmada has placed really runs. */
@NullMarked
package io.fedctl.api.internal.karmada.health;

import org.jspecify.annotations.NullMarked;
