/** Turns the ledger into hours and money. */
@NullMarked
package io.hpmon.cost;

import org.jspecify.annotations.NullMarked;
