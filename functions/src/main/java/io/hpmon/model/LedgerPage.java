package io.hpmon.model;

import io.hpmon.Internal;
import java.time.Instant;
import java.util.List;

/** Some weeks of one plan's use. It is written again as it grows, and no tally is on two pages. */
@Internal
public record LedgerPage(
    Scope scope, Instant from, Instant writtenAt, Terms terms, List<Tally> tallies) {}
