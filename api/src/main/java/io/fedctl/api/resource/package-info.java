/** Lossless views of the server's JSON, and the selectors that pick among them. */
@NullMarked
package io.fedctl.api.resource;

import org.jspecify.annotations.NullMarked;
