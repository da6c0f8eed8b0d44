/** Copies a volume claim from one member to another. */
@NullMarked
package io.fedctl.patch.copy;

import org.jspecify.annotations.NullMarked;
