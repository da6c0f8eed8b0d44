/** Karmada's taint manager and scheduler, behind {@code KarmadaModel}. */
@NullMarked
package io.fedctl.karmada.forecast;

import org.jspecify.annotations.NullMarked;
