/** What the packages of the Kubernetes client share: failures, cancellation, pauses, and the user's environment and files. */
@NullMarked
package io.fedctl.kube;

import org.jspecify.annotations.NullMarked;
