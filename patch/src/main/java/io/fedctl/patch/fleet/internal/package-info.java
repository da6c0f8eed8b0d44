/** Machinery behind the fleets. */
@NullMarked
package io.fedctl.patch.fleet.internal;

import org.jspecify.annotations.NullMarked;
