/** Which server is trusted, and which certificate is shown to it. */
@NullMarked
package io.fedctl.patch.connect.internal.tls;

import org.jspecify.annotations.NullMarked;
