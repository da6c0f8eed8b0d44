/** Which server is trusted, and which certificate is shown to it. */
@NullMarked
package io.fedctl.kube.tls;

import org.jspecify.annotations.NullMarked;
