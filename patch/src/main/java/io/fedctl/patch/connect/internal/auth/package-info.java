/** As whom requests are sent: tokens, plugins and impersonation. */
@NullMarked
package io.fedctl.patch.connect.internal.auth;

import org.jspecify.annotations.NullMarked;
