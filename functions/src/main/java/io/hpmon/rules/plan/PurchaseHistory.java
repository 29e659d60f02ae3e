package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Plan;
import io.hpmon.model.Tracked;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.model.money.Extension;
import io.hpmon.model.money.Purchase;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.read.PollWindow;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows what was bought: the fee before any extension, and the history of extensions. */
final class PurchaseHistory {
  private static final Duration OFTEN = Duration.ofMinutes(5);
  private static final Duration SELDOM = Duration.ofHours(1);

  /** A payment fails within 12 hours, so one still pending this long after the end never will. */
  private static final Duration PENDING_AT_MOST = Duration.ofDays(1);

  private PurchaseHistory() {}

  static boolean historyDue(Plan plan, @Nullable Tracked before, PollWindow window) {
    Instant now = window.now();
    Plan stored = before == null ? null : (Plan) before.resource();
    Purchase purchase = plan.purchase();
    if (before == null || stored == null || purchase == null) {
      return plan.hasTimeLeft(now);
    }
    if (!plan.lastEnd().equals(stored.lastEnd())
        || !Objects.equals(plan.end(), stored.end())
        || !Objects.equals(plan.upfrontFee(), stored.upfrontFee())) {
      return true;
    }
    boolean counting =
        before.memory().open().values().stream().anyMatch(open -> open.basis().progress() != null);
    boolean pending =
        purchase
            .pending()
            .filter(one -> now.isBefore(one.start().plus(PENDING_AT_MOST)))
            .isPresent();
    if (counting || pending || (purchase.owed() != null && plan.hasTimeLeft(now))) {
      return window.isDue(OFTEN, plan.arn());
    }
    return window.isDue(SELDOM, plan.arn())
        && plan.lastBlock().filter(block -> plan.extensible(block, now)).isPresent();
  }

  static Plan withHistory(Plan plan, @Nullable Plan stored, Lookup.Result<List<Extension>> read) {
    Purchase known = Purchase.of(requireNonNullElse(stored, plan));
    List<Extension> history =
        read.found() == null ? known.history() : merged(known.extensions(), read.found());
    boolean owed = read.fault() != null && read.fault().passing();
    Plan timed =
        ImpliedBlocks.again(
            plan.withPurchase(new Purchase(known.fee(), known.end(), history, null)));
    Instant end = BillingTerms.lastEnd(timed);
    // Until an extension is seen, another fee or other times are a correction.
    boolean extended =
        stored != null
            && known.end() != null
            && BillingTerms.amount(known.fee()).isPresent()
            && ((history != null
                    && history.stream()
                        .anyMatch(
                            one ->
                                !one.failed()
                                    && !one.start().isBefore(requireNonNull(known.end()))))
                || (Objects.equals(plan.start(), stored.start())
                    && timed.lastEnd().filter(known.end()::isBefore).isPresent()));
    return timed.withPurchase(
        new Purchase(
            extended ? known.fee() : plan.upfrontFee(),
            extended ? known.end() : end,
            history,
            owed ? true : null));
  }

  /** A history may lag too, so what was settled is never taken back. Only a failure can follow. */
  private static List<Extension> merged(List<Extension> known, List<Extension> read) {
    var byId = new LinkedHashMap<String, Extension>();
    known.stream().filter(one -> !one.pending()).forEach(one -> byId.put(one.id(), one));
    read.forEach(
        one -> byId.merge(one.id(), one, (was, now) -> was.failed() || now.pending() ? was : now));
    return byId.values().stream()
        .sorted(Comparator.comparing(Extension::start).thenComparing(Extension::id))
        .toList();
  }
}
