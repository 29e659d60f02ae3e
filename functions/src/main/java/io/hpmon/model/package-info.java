/** Records and enums. They depend on nothing else. */
@NullMarked
package io.hpmon.model;

import org.jspecify.annotations.NullMarked;
