/** The flags that commands share, and the splitting of a command line into its parts. */
@NullMarked
package io.fedctl.cli.flags;

import org.jspecify.annotations.NullMarked;
