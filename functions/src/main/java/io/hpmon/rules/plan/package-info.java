/** Training plans and their blocks. */
@NullMarked
package io.hpmon.rules.plan;

import org.jspecify.annotations.NullMarked;
