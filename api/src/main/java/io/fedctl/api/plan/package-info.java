/** Taints as code: TaintPlan, and the sealer and RKE files that are read as one. */
@NullMarked
package io.fedctl.api.plan;

import org.jspecify.annotations.NullMarked;
