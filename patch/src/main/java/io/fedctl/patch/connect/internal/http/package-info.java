/** Gets one request to the server, once, directly or through a proxy. */
@NullMarked
package io.fedctl.patch.connect.internal.http;

import org.jspecify.annotations.NullMarked;
