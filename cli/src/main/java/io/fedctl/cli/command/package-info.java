/** One small class a command: parse, call, print. */
@NullMarked
package io.fedctl.cli.command;

import org.jspecify.annotations.NullMarked;
