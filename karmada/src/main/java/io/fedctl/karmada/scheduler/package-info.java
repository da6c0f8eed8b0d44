/** Karmada's scheduler: filter the clusters, spread over them, divide the replicas. */
@NullMarked
package io.fedctl.karmada.scheduler;

import org.jspecify.annotations.NullMarked;
