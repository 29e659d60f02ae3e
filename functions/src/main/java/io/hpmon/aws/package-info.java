/** The SDK, behind the interfaces of {@code poll} and {@code delivery}. */
@NullMarked
package io.hpmon.aws;

import org.jspecify.annotations.NullMarked;
