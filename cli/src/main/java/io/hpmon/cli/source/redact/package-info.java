/** Takes what identifies an account out of a capture. */
@NullMarked
package io.hpmon.cli.source.redact;

import org.jspecify.annotations.NullMarked;
