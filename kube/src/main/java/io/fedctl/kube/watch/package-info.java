/** Lists that come in pages, and a cache that a watch keeps up to date. */
@NullMarked
package io.fedctl.kube.watch;

import org.jspecify.annotations.NullMarked;
