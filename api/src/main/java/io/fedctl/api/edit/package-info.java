/** Edits: pure functions from an object to its new state. */
@NullMarked
package io.fedctl.api.edit;

import org.jspecify.annotations.NullMarked;
