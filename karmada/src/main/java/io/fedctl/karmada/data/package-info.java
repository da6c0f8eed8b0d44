/** What data a workload has in a member, and what its owner says of it. */
@NullMarked
package io.fedctl.karmada.data;

import org.jspecify.annotations.NullMarked;
