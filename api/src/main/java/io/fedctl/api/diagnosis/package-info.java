/** The answers of status, why and resilience. */
@NullMarked
package io.fedctl.api.diagnosis;

import org.jspecify.annotations.NullMarked;
