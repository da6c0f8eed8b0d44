/** Runs a command in a Pod, as {@code kubectl exec} does. */
@NullMarked
package io.fedctl.kube.exec;

import org.jspecify.annotations.NullMarked;
