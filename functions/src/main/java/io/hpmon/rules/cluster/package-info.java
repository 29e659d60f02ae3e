/** The rules for clusters and their instance groups. */
@NullMarked
package io.hpmon.rules.cluster;

import org.jspecify.annotations.NullMarked;
