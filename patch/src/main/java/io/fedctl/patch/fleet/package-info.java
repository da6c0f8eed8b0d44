/** A fleet of objects to read and write: an API server, or a saved file. */
@NullMarked
package io.fedctl.patch.fleet;

import org.jspecify.annotations.NullMarked;
