/** The sections of the digest. */
@NullMarked
package io.hpmon.rules.digest;

import org.jspecify.annotations.NullMarked;
