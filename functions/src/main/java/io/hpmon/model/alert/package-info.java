/** What identifies an alert, and how a condition ends. */
@NullMarked
package io.hpmon.model.alert;

import org.jspecify.annotations.NullMarked;
