/** The loop that hands workloads over, and the drain and the restore that it serves. */
@NullMarked
package io.fedctl.patch.controller;

import org.jspecify.annotations.NullMarked;
