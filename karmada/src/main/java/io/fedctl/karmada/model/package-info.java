/** Karmada's objects, as its controllers read them. */
@NullMarked
package io.fedctl.karmada.model;

import org.jspecify.annotations.NullMarked;
