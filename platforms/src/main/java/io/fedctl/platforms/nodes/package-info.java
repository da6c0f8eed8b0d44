/** Kubernetes' taint eviction controller, behind {@code PodModel}. */
@NullMarked
package io.fedctl.platforms.nodes;

import org.jspecify.annotations.NullMarked;
