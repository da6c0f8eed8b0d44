/** Holds an impact against what a user lets a change do. */
@NullMarked
package io.fedctl.api.impact.internal.gate;

import org.jspecify.annotations.NullMarked;
