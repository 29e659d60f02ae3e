/** The digest as rows that each know whom they concern, and its layout. */
@NullMarked
package io.hpmon.model.digest;

import org.jspecify.annotations.NullMarked;
