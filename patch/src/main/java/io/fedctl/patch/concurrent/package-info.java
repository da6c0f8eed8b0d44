/** Time and threads, behind an interface that a simulation can replace. */
@NullMarked
package io.fedctl.patch.concurrent;

import org.jspecify.annotations.NullMarked;
