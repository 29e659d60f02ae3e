package io.hpmon.model.money;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * About four weeks of one plan's use, rewritten as it grows. No tally is on two pages.
 *
 * @param users those whose ids the tallies have; null on the pages of earlier releases
 */
@Internal
public record LedgerPage(
    Scope scope,
    Instant from,
    Instant writtenAt,
    BillingTerms terms,
    List<UsageTally> tallies,
    @Nullable Map<String, PlanUser> users) {}
