/** One value for each platform: all that differs between them. */
@NullMarked
package io.fedctl.api.platform;

import org.jspecify.annotations.NullMarked;
