/** The flags that commands share, and the splitting of a command line into its parts. */
@NullMarked
package io.fedctl.cli.internal.args;

import org.jspecify.annotations.NullMarked;
