/** The team's history on the control plane, and reading it together with the user's own. */
@NullMarked
package io.fedctl.patch.history.internal;

import org.jspecify.annotations.NullMarked;
