/** What a program tells a drain or a restore, and what it hears from one. */
@NullMarked
package io.fedctl.patch.move;

import org.jspecify.annotations.NullMarked;
