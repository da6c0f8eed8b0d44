/** What a roll decides: its steps, its records on the clusters, who drives it, and when a wait is over. */
@NullMarked
package io.fedctl.karmada.roll;

import org.jspecify.annotations.NullMarked;
