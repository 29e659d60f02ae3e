/** The commands that write a document: the HTML report and the calendar. */
@NullMarked
package io.hpmon.cli.report;

import org.jspecify.annotations.NullMarked;
