/** Moving workloads off clusters and back: the reconciler, and the records that it keeps on the objects. */
@NullMarked
package io.fedctl.api.internal.karmada.migration;

import org.jspecify.annotations.NullMarked;
