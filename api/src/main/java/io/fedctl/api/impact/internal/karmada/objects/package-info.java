/** Karmada's objects, as its controllers read them. */
@NullMarked
package io.fedctl.api.impact.internal.karmada.objects;

import org.jspecify.annotations.NullMarked;
