/** What every kind's rules are written with: reviews, facts, and their settling into alerts. */
@NullMarked
package io.hpmon.rules.engine;

import org.jspecify.annotations.NullMarked;
