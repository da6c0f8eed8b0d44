/** The entries of the kubeconfig files, and the flags that override them. */
@NullMarked
package io.fedctl.kube.config;

import org.jspecify.annotations.NullMarked;
