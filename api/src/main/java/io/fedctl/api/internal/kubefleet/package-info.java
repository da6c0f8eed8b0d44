/** What KubeFleet's taints do. */
@NullMarked
package io.fedctl.api.internal.kubefleet;

import org.jspecify.annotations.NullMarked;
