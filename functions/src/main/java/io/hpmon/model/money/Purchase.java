package io.hpmon.model.money;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Plan;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What was bought, as far as the monitor has seen it.
 *
 * @param fee the plan's, before any extension was seen
 * @param end the plan's, at that time
 * @param history null until it has been read
 * @param owed the history was due, and could not be read for a reason that may pass
 */
@Internal
public record Purchase(
    @Nullable String fee,
    @Nullable Instant end,
    @Nullable List<Extension> history,
    @Nullable Boolean owed) {
  public static Purchase of(Plan plan) {
    return plan.purchase() != null
        ? plan.purchase()
        : new Purchase(plan.upfrontFee(), BillingTerms.lastEnd(plan), null, null);
  }

  public List<Extension> extensions() {
    return requireNonNullElse(history, List.of());
  }

  public Optional<Extension> pending() {
    return extensions().stream().filter(Extension::pending).findFirst();
  }

  public boolean paidUntil(Instant time) {
    return extensions().stream().anyMatch(one -> one.paid() && !one.end().isBefore(time));
  }
}
