/** What a move with its data is made of: the plan, the stored record, the fence, and the passes of the copy. */
@NullMarked
package io.fedctl.karmada.copy;

import org.jspecify.annotations.NullMarked;
