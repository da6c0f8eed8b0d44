/** What KubeFleet's taints do. */
@NullMarked
package io.fedctl.api.impact.internal.kubefleet;

import org.jspecify.annotations.NullMarked;
