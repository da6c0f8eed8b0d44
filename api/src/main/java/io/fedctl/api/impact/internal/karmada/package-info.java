/** Karmada's taint manager and scheduler, behind {@code KarmadaModel}. */
@NullMarked
package io.fedctl.api.impact.internal.karmada;

import org.jspecify.annotations.NullMarked;
