/** The reconciler's level for clusters: a drain, a restore and an uncordon. */
@NullMarked
package io.fedctl.karmada.drain;

import org.jspecify.annotations.NullMarked;
