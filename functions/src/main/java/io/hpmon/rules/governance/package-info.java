/** Cluster policies and compute quotas, to which task governance gives one life cycle. */
@NullMarked
package io.hpmon.rules.governance;

import org.jspecify.annotations.NullMarked;
