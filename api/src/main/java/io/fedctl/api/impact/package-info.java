/** What a change does to the workloads: one placement model per platform. */
@NullMarked
package io.fedctl.api.impact;

import org.jspecify.annotations.NullMarked;
