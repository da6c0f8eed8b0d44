/** Kubernetes' taint eviction controller, behind {@code PodModel}. */
@NullMarked
package io.fedctl.api.internal.pods;

import org.jspecify.annotations.NullMarked;
