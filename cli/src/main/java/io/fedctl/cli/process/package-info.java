/** The commands that a user gives fedctl to run. */
@NullMarked
package io.fedctl.cli.process;

import org.jspecify.annotations.NullMarked;
