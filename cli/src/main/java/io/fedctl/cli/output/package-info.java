/** Text, tables, diffs, Markdown and progress. */
@NullMarked
package io.fedctl.cli.output;

import org.jspecify.annotations.NullMarked;
