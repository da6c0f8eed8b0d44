/** Text, tables, diffs, Markdown and progress. */
@NullMarked
package io.fedctl.cli.view;

import org.jspecify.annotations.NullMarked;
