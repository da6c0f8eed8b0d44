/** What every step of a run shares: cancellation, backoff and access to users' files. */
@NullMarked
package io.fedctl.patch;

import org.jspecify.annotations.NullMarked;
