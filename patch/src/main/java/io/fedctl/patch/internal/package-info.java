/** What the other packages share, and do not promise. */
@NullMarked
package io.fedctl.patch.internal;

import org.jspecify.annotations.NullMarked;
