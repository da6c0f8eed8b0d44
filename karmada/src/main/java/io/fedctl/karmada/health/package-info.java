/** Whether what Karmada has placed really runs. */
@NullMarked
package io.fedctl.karmada.health;

import org.jspecify.annotations.NullMarked;
