/** The machinery of edits. */
@NullMarked
package io.fedctl.api.edit.internal;

import org.jspecify.annotations.NullMarked;
