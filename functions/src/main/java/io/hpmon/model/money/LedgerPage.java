package io.hpmon.model.money;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import java.time.Instant;
import java.util.List;

/** Some weeks of one plan's use. It is written again as it grows, and no tally is on two pages. */
@Internal
public record LedgerPage(
    Scope scope, Instant from, Instant writtenAt, BillingTerms terms, List<UsageTally> tallies) {}
