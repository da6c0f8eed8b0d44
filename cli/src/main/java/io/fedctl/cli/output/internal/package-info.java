/** The layout of text, and the views that are made with it. */
@NullMarked
package io.fedctl.cli.output.internal;

import org.jspecify.annotations.NullMarked;
