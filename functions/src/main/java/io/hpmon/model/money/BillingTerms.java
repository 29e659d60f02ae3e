package io.hpmon.model.money;

import io.hpmon.Internal;
import io.hpmon.model.Block;
import io.hpmon.model.Plan;
import io.hpmon.model.Resource;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How many instances are reserved at which times, and at what price.
 *
 * @param sizeVaries true if AWS gives only the present size, so that past sizes are known only from
 *     what was stored then; otherwise null
 */
@Internal
public record BillingTerms(
    String arn,
    String name,
    @Nullable String currency,
    List<Span> spans,
    List<Rate> rates,
    @Nullable Boolean sizeVaries) {
  public BillingTerms(
      String arn, String name, @Nullable String currency, List<Span> spans, List<Rate> rates) {
    this(arn, name, currency, spans, rates, null);
  }

  public record Span(Instant start, Instant end, int instances) {
    /** The end that the ledger stores for a span that has no end. */
    private static final Instant NO_END = Instant.parse("9999-01-01T00:00:00Z");

    public static Span openEnded(Instant start, int instances) {
      return new Span(start, NO_END, instances);
    }
  }

  /** Between these times, {@code seconds} instance-seconds cost {@code fee}. */
  public record Rate(Instant from, Instant to, BigDecimal fee, long seconds, boolean estimated) {
    public BigDecimal priceOf(long instanceSeconds, int decimals) {
      return fee.multiply(BigDecimal.valueOf(instanceSeconds))
          .divide(BigDecimal.valueOf(seconds), decimals, RoundingMode.HALF_UP);
    }
  }

  private static final Pattern AMOUNT = Pattern.compile("\\d{1,18}(\\.\\d{1,18})?");

  public static BillingTerms of(Plan plan) {
    List<Span> spans = spans(plan);
    var unpriced = new BillingTerms(plan.arn(), plan.name(), plan.currency(), spans, List.of());
    return new BillingTerms(
        plan.arn(), plan.name(), plan.currency(), spans, Prices.of(plan, unpriced));
  }

  /**
   * Unpriced terms for a reservation whose size can be changed.
   *
   * @param earlier the periods before its last change of size
   * @param start null if it holds no instances after those periods
   * @param end null if it is open-ended
   */
  public static BillingTerms resizable(
      Resource reservation,
      List<Span> earlier,
      @Nullable Instant start,
      @Nullable Instant end,
      int instances) {
    var spans = new ArrayList<>(earlier);
    Instant from =
        start == null || earlier.isEmpty() ? start : earlier.get(earlier.size() - 1).end();
    if (from != null && (end == null || from.isBefore(end))) {
      spans.add(end == null ? Span.openEnded(from, instances) : new Span(from, end, instances));
    }
    return new BillingTerms(reservation.arn(), reservation.name(), null, spans, List.of(), true);
  }

  /** These terms, at the price of a purchase whose fee includes none of its extensions. */
  public BillingTerms pricedBy(Purchase purchase, String feeCurrency) {
    var unpriced = new BillingTerms(arn, name, feeCurrency, spans, List.of());
    return new BillingTerms(arn, name, feeCurrency, spans, Prices.of(purchase, unpriced));
  }

  /** AWS gives a fee as text. Empty if that text is not a number. */
  public static Optional<BigDecimal> amount(@Nullable String fee) {
    return Optional.ofNullable(fee)
        .map(String::strip)
        .filter(AMOUNT.asMatchPredicate())
        .map(BigDecimal::new);
  }

  /** The end of the last block that is billed. */
  public static @Nullable Instant lastEnd(Plan plan) {
    return spans(plan).stream().map(Span::end).max(Comparator.naturalOrder()).orElse(null);
  }

  public Optional<Instant> start() {
    return spans.stream().map(Span::start).min(Comparator.naturalOrder());
  }

  public Optional<Instant> end() {
    return spans.stream().map(Span::end).max(Comparator.naturalOrder());
  }

  public boolean openEnded() {
    return end().filter(Span.NO_END::equals).isPresent();
  }

  /** These terms, with no instances from {@code time} on. */
  public BillingTerms endingAt(Instant time) {
    var shortened = new ArrayList<Span>();
    for (Span span : spans) {
      if (span.start().isBefore(time)) {
        shortened.add(
            span.end().isAfter(time) ? new Span(span.start(), time, span.instances()) : span);
      }
    }
    return new BillingTerms(arn, name, currency, shortened, rates, sizeVaries);
  }

  /**
   * These terms, with the sizes that {@code earlier} had until {@code time}. The two differ if the
   * monitor has lost its state since, as when it stopped watching for a while.
   */
  public BillingTerms keepingPastOf(BillingTerms earlier, Instant time) {
    if (sizeVaries == null
        || instanceSeconds(Instant.EPOCH, time) == earlier.instanceSeconds(Instant.EPOCH, time)) {
      return this;
    }
    var joined = new ArrayList<>(earlier.endingAt(time).spans());
    spans.stream()
        .filter(span -> span.end().isAfter(time))
        .forEach(
            span ->
                joined.add(
                    span.start().isBefore(time)
                        ? new Span(time, span.end(), span.instances())
                        : span));
    return new BillingTerms(arn, name, currency, joined, rates, sizeVaries);
  }

  public long instanceSeconds(Instant from, Instant to) {
    long seconds = 0;
    for (Span span : spans) {
      long start = Math.max(from.getEpochSecond(), span.start().getEpochSecond());
      long end = Math.min(to.getEpochSecond(), span.end().getEpochSecond());
      seconds += span.instances() * Math.max(0, end - start);
    }
    return seconds;
  }

  public int instancesAt(Instant time) {
    return (int) instanceSeconds(time, time.plusSeconds(1));
  }

  public Optional<Rate> rateAt(Instant time) {
    return rates.stream()
        .filter(rate -> !time.isBefore(rate.from()) && time.isBefore(rate.to()))
        .findFirst();
  }

  /** How many instances it has just before its end, which is what an extension keeps. */
  public int lastInstances() {
    return end().map(end -> instancesAt(end.minusSeconds(1))).orElse(0);
  }

  /** The rate now, or before its start the first one. Empty once it is over. */
  public Optional<Rate> presentRate(Instant now) {
    return rates.stream().filter(rate -> now.isBefore(rate.to())).findFirst();
  }

  /** What that many instances cost for an hour, if there is a rate for that time. */
  public Optional<BigDecimal> hourlyCost(int instances, Instant time) {
    return rateAt(time).map(rate -> rate.priceOf(instances * 3600L, 2));
  }

  /** The moments at which the number of instances or their price changes. */
  public NavigableSet<Instant> changeTimes() {
    var times = new TreeSet<Instant>();
    spans.forEach(span -> times.addAll(List.of(span.start(), span.end())));
    rates.forEach(rate -> times.addAll(List.of(rate.from(), rate.to())));
    return times;
  }

  /** A pending block beside a paid one is an extension that is not yet bought, so it is skipped. */
  private static List<Span> spans(Plan plan) {
    List<Block> blocks = plan.validBlocks();
    boolean anyPaid = blocks.stream().anyMatch(block -> !block.has("Pending"));
    var spans = new ArrayList<Span>();
    for (Block block : blocks) {
      if (block.start() != null
          && block.end() != null
          && block.end().isAfter(block.start())
          && !(anyPaid && block.has("Pending"))) {
        spans.add(new Span(block.start(), block.end(), Math.max(0, block.instances())));
      }
    }
    return spans;
  }
}
