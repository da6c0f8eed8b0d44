/** Open Cluster Management's placement controller, behind {@code OcmModel}. */
@NullMarked
package io.fedctl.platforms.ocm;

import org.jspecify.annotations.NullMarked;
