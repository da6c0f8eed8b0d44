/** Shell completion and man pages. */
@NullMarked
package io.fedctl.cli.completion;

import org.jspecify.annotations.NullMarked;
