package io.hpmon.model.money;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Plan;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Shares a plan's fees out over its time. docs/cost.md has the rules. */
final class Prices {
  private Prices() {}

  /** None if the plan's fee is no number. {@code hours} has no rates yet. */
  static List<BillingTerms.Rate> of(Plan plan, BillingTerms hours) {
    Purchase purchase = Purchase.of(plan);
    BigDecimal fee = BillingTerms.amount(purchase.fee()).orElse(null);
    Instant start = hours.start().orElse(null);
    Instant end = hours.end().orElse(null);
    if (fee == null || start == null || end == null) {
      return List.of();
    }
    List<Extension> paid =
        purchase.extensions().stream()
            .filter(
                one ->
                    one.paid()
                        && one.start().isAfter(start)
                        && hours.instanceSeconds(one.start(), one.end()) > 0)
            .sorted(Comparator.comparing(Extension::start))
            .toList();
    Instant firstSeenEnd = requireNonNullElse(purchase.end(), end);
    Instant ownEnd =
        paid.isEmpty() || paid.get(0).start().isAfter(firstSeenEnd)
            ? firstSeenEnd
            : paid.get(0).start();
    long seconds = hours.instanceSeconds(start, ownEnd) + untimedSeconds(plan);
    if (seconds == 0) {
      return List.of();
    }
    List<BillingTerms.Rate> priced =
        paid.stream()
            .filter(
                one ->
                    one.currency() == null
                        || plan.currency() == null
                        || one.currency().equals(plan.currency()))
            .flatMap(
                one ->
                    one.price().stream()
                        .map(
                            price ->
                                new BillingTerms.Rate(
                                    one.start(),
                                    one.end(),
                                    price,
                                    hours.instanceSeconds(one.start(), one.end()),
                                    false)))
            .toList();
    var rates =
        new ArrayList<>(
            List.of(
                new BillingTerms.Rate(
                    start,
                    ownEnd,
                    ownFee(
                        fee,
                        seconds,
                        priced.stream()
                            .filter(rate -> rate.from().isBefore(firstSeenEnd))
                            .toList()),
                    seconds,
                    false)));
    for (BillingTerms.Rate rate : priced) {
      carryOn(rates, rate.from());
      if (rate.from().equals(rates.get(rates.size() - 1).to())) {
        rates.add(rate);
      }
    }
    carryOn(rates, end);
    return rates;
  }

  /** AWS does not say whether a plan's fee has its extensions in it, so their rate decides. */
  private static BigDecimal ownFee(
      BigDecimal fee, long seconds, List<BillingTerms.Rate> alreadyBought) {
    BigDecimal theirs =
        alreadyBought.stream().map(BillingTerms.Rate::fee).reduce(BigDecimal.ZERO, BigDecimal::add);
    BigDecimal rest = fee.subtract(theirs);
    if (alreadyBought.isEmpty() || rest.signum() <= 0) {
      return fee;
    }
    BigDecimal atTheirRate =
        theirs
            .multiply(BigDecimal.valueOf(seconds))
            .divide(
                BigDecimal.valueOf(
                    alreadyBought.stream().mapToLong(BillingTerms.Rate::seconds).sum()),
                MathContext.DECIMAL64);
    return rest.subtract(atTheirRate).abs().compareTo(fee.subtract(atTheirRate).abs()) < 0
        ? rest
        : fee;
  }

  /** Time whose fee is not known goes at the rate before it. */
  private static void carryOn(List<BillingTerms.Rate> rates, Instant until) {
    BillingTerms.Rate last = rates.get(rates.size() - 1);
    if (until.isAfter(last.to())) {
      rates.add(new BillingTerms.Rate(last.to(), until, last.fee(), last.seconds(), true));
    }
  }

  private static long untimedSeconds(Plan plan) {
    return plan.validBlocks().stream()
        .filter(block -> block.start() == null || block.end() == null)
        .mapToLong(block -> Math.round(block.instances() * block.hours() * 3600))
        .sum();
  }
}
