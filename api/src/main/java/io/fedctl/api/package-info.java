/** The one exception type that every package shares. */
@NullMarked
package io.fedctl.api;

import org.jspecify.annotations.NullMarked;
