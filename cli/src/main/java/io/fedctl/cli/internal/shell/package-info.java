/** Shell completion and man pages. */
@NullMarked
package io.fedctl.cli.internal.shell;

import org.jspecify.annotations.NullMarked;
