/** Reading and printing text: encodings, JSON, YAML, durations and words. */
@NullMarked
package io.fedctl.api.text;

import org.jspecify.annotations.NullMarked;
