/** Moving workloads off clusters and back: the reconciler, and the records that it keeps on the objects. */
@NullMarked
package io.fedctl.karmada.move;

import org.jspecify.annotations.NullMarked;
