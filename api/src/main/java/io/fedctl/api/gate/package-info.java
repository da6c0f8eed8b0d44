/** Holds an impact against what a user lets a change do. */
@NullMarked
package io.fedctl.api.gate;

import org.jspecify.annotations.NullMarked;
