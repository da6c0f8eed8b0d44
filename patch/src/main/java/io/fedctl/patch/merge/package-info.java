/** The two-way JSON merge patch of RFC 7386. */
@NullMarked
package io.fedctl.patch.merge;

import org.jspecify.annotations.NullMarked;
