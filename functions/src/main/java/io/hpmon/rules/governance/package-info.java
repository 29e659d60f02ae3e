/**
 * The rules for task governance: cluster policies and compute quotas, which share their statuses.
 */
@NullMarked
package io.hpmon.rules.governance;

import org.jspecify.annotations.NullMarked;
