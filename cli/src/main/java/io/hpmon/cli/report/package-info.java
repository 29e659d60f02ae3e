/** The HTML report. */
@NullMarked
package io.hpmon.cli.report;

import org.jspecify.annotations.NullMarked;
