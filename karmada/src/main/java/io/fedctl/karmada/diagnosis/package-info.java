/** What a fleet looks like now: what is wrong with it, and why a workload is where it is. */
@NullMarked
package io.fedctl.karmada.diagnosis;

import org.jspecify.annotations.NullMarked;
