/** How a program says which server to connect to, and as whom. */
@NullMarked
package io.fedctl.patch.connect;

import org.jspecify.annotations.NullMarked;
