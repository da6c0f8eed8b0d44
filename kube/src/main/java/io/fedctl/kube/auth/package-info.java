/** As whom requests are sent: tokens, plugins and impersonation. */
@NullMarked
package io.fedctl.kube.auth;

import org.jspecify.annotations.NullMarked;
