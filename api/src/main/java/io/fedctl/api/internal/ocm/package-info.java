/** Open Cluster Management's placement controller, behind {@code OcmModel}. */
@NullMarked
package io.fedctl.api.internal.ocm;

import org.jspecify.annotations.NullMarked;
