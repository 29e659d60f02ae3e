package io.hpmon.model.money;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import java.time.Instant;
import java.util.List;

/** About four weeks of one plan's use, rewritten as it grows. No tally is on two pages. */
@Internal
public record LedgerPage(
    Scope scope, Instant from, Instant writtenAt, BillingTerms terms, List<UsageTally> tallies) {}
