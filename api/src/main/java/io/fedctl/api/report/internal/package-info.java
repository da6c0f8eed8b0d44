/** The JSON of predictions and of answers; and a Report held against a fresher impact, or what really runs. */
@NullMarked
package io.fedctl.api.report.internal;

import org.jspecify.annotations.NullMarked;
