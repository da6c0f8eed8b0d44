/** The entries of the kubeconfig files, and the flags that override them. */
@NullMarked
package io.fedctl.patch.connect.internal.kubeconfig;

import org.jspecify.annotations.NullMarked;
