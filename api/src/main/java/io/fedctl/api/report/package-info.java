/** The Report: the one record of a run, and its stored format. */
@NullMarked
package io.fedctl.api.report;

import org.jspecify.annotations.NullMarked;
