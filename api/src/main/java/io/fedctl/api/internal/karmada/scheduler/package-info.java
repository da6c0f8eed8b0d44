/** Karmada's scheduler: filter the clusters, spread over them, divide the replicas. */
@NullMarked
package io.fedctl.api.internal.karmada.scheduler;

import org.jspecify.annotations.NullMarked;
