/** The loop that hands workloads over, and the drain and the restore that it serves. */
@NullMarked
package io.fedctl.patch.internal.migration;

import org.jspecify.annotations.NullMarked;
