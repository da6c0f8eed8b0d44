/** What the models of all platforms share. */
@NullMarked
package io.fedctl.api.impact.internal.common;

import org.jspecify.annotations.NullMarked;
