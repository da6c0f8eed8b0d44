/** The store of the Reports of real runs. */
@NullMarked
package io.fedctl.patch.history;

import org.jspecify.annotations.NullMarked;
