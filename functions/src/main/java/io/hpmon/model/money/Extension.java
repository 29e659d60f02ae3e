package io.hpmon.model.money;

import io.hpmon.Internal;
import io.hpmon.model.Fields;
import io.hpmon.model.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * More time on a plan or a Capacity Block: an entry of its extension history, or an offer if it has
 * no status.
 *
 * @param id the offering id, or in a history a value that identifies one attempt to buy
 */
@Internal
public record Extension(
    String id,
    Instant start,
    Instant end,
    @Nullable String status,
    @Nullable String fee,
    @Nullable String currency) {
  /** The lengths that searches for offers ask for. */
  public static final List<Duration> USUAL_LENGTHS =
      List.of(Duration.ofDays(1), Duration.ofDays(7), Duration.ofDays(28));

  public boolean pending() {
    return "Pending".equals(status) || "payment-pending".equals(status);
  }

  public boolean failed() {
    return "Failed".equals(status) || "payment-failed".equals(status);
  }

  public boolean paid() {
    return !pending() && !failed();
  }

  public Duration length() {
    return Duration.between(start, end);
  }

  public Optional<BigDecimal> price() {
    return BillingTerms.amount(fee);
  }

  /** What an instance-hour of it costs, if it is for that many instances. */
  public Optional<BigDecimal> hourlyRate(int instances) {
    long seconds = instances * length().toSeconds();
    return price()
        .filter(fee -> seconds > 0)
        .map(fee -> new BillingTerms.Rate(start, end, fee, seconds, false).priceOf(3600, 2));
  }

  /** As in "14 days more, to Tue 16 Mar 11:30 UTC: 193,536.00 USD". */
  public String inWords() {
    String cost = price().map(price -> Words.money(price, currency)).orElse("no price given");
    return Words.days(length()) + " more, to " + Words.utc(end) + ": " + cost;
  }

  public Map<String, Object> asOffer(int instances) {
    return new Fields()
        .put("offeringId", id)
        .put("endTime", end)
        .put("hours", (int) length().toHours())
        .put("fee", price().orElse(null))
        .put("hourlyRate", hourlyRate(instances).orElse(null))
        .put("currency", currency)
        .toMap();
  }
}
