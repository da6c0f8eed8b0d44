/** Gets one request to the server, once, directly or through a proxy. */
@NullMarked
package io.fedctl.kube.http;

import org.jspecify.annotations.NullMarked;
