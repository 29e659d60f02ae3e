/** Records what AWS answers, keeps it in a folder, and plays it back. */
@NullMarked
package io.hpmon.cli.source.capture;

import org.jspecify.annotations.NullMarked;
