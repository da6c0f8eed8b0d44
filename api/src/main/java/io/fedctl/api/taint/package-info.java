/** Taints, tolerations, their command-line grammar, and each platform's rules for them. */
@NullMarked
package io.fedctl.api.taint;

import org.jspecify.annotations.NullMarked;
