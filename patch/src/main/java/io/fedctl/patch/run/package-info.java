/** The one path of every change: read, edit, gate, write, report. And waiting for what follows. */
@NullMarked
package io.fedctl.patch.run;

import org.jspecify.annotations.NullMarked;
