/** Carries a roll out: its lease, its steps, and its Report. */
@NullMarked
package io.fedctl.patch.controller.roll;

import org.jspecify.annotations.NullMarked;
