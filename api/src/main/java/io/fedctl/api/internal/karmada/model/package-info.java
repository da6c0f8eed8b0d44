/** Karmada's objects, as its controllers read them. */
@NullMarked
package io.fedctl.api.internal.karmada.model;

import org.jspecify.annotations.NullMarked;
