/** What reserved capacity costs, and how its use is counted. */
@NullMarked
package io.hpmon.model.money;

import org.jspecify.annotations.NullMarked;
