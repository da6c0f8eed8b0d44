/** The JSON of predictions, and of the answers of status, why and resilience. */
@NullMarked
package io.fedctl.api.report.internal;

import org.jspecify.annotations.NullMarked;
