/** The reads of AWS: their operations, their lookups and when they are due. */
@NullMarked
package io.hpmon.model.read;

import org.jspecify.annotations.NullMarked;
