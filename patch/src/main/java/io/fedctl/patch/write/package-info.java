/** Gets one write to the fleet, without ever making it twice. */
@NullMarked
package io.fedctl.patch.write;

import org.jspecify.annotations.NullMarked;
