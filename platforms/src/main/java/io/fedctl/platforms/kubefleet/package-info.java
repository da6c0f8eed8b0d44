/** What KubeFleet's taints do. */
@NullMarked
package io.fedctl.platforms.kubefleet;

import org.jspecify.annotations.NullMarked;
