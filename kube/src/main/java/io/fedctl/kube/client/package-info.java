/** From a kubeconfig to an authenticated client that behaves as kubectl does. */
@NullMarked
package io.fedctl.kube.client;

import org.jspecify.annotations.NullMarked;
