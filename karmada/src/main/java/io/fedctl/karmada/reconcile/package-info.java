/** What the three levels of the reconciler have in common: a context goes in, and a plan comes out. */
@NullMarked
package io.fedctl.karmada.reconcile;

import org.jspecify.annotations.NullMarked;
