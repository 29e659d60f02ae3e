/** Parses AWS CLI output that a user saved to files. */
@NullMarked
package io.hpmon.cli.source.saved;

import org.jspecify.annotations.NullMarked;
