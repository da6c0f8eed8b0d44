/** Karmada's taint manager and scheduler, behind {@code KarmadaModel}. */
@NullMarked
package io.fedctl.api.internal.karmada.forecast;

import org.jspecify.annotations.NullMarked;
