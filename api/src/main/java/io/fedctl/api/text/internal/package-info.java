/** Text formats that other packages share. */
@NullMarked
package io.fedctl.api.text.internal;

import org.jspecify.annotations.NullMarked;
