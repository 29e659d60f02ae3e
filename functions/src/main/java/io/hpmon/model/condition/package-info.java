/** What is stored about an open condition, to tell whether it has got worse. */
@NullMarked
package io.hpmon.model.condition;

import org.jspecify.annotations.NullMarked;
