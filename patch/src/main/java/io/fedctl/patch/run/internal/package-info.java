/** The path that every change takes: plan, gate, journal, write, report. */
@NullMarked
package io.fedctl.patch.run.internal;

import org.jspecify.annotations.NullMarked;
