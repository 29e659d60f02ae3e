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
 * @param fee the plan's fee before any extension was seen
 * @param end the plan's end at that time
 * @param history the plan's extensions; null until they have been read
 * @param owed set if a read of the history failed temporarily, and must be tried again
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
    return extensions().stream().anyMatch(entry -> entry.paid() && !entry.end().isBefore(time));
  }
}
