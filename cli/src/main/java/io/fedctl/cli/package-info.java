/** The process: its streams, its signals and its exit. */
@NullMarked
package io.fedctl.cli;

import org.jspecify.annotations.NullMarked;
