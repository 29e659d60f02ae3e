/** The alert rules, with a folder for each kind of resource. They do no I/O and read no clock. */
@NullMarked
package io.hpmon.rules;

import org.jspecify.annotations.NullMarked;
