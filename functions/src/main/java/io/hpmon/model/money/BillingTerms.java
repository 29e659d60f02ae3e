package io.hpmon.model.money;

import io.hpmon.Internal;
import io.hpmon.model.Block;
import io.hpmon.model.Plan;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A plan as the ledger needs it: how many instances when, and at what price. */
@Internal
public record BillingTerms(
    String arn, String name, @Nullable String currency, List<Span> spans, List<Rate> rates) {
  public record Span(Instant start, Instant end, int instances) {
    /** The ledger stores a span without an end with this one. */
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
    var hours = new BillingTerms(plan.arn(), plan.name(), plan.currency(), spans(plan), List.of());
    return new BillingTerms(
        hours.arn, hours.name, hours.currency, hours.spans, Prices.of(plan, hours));
  }

  /** AWS gives a fee as text, which may be no number. */
  public static Optional<BigDecimal> amount(@Nullable String fee) {
    return Optional.ofNullable(fee)
        .map(String::strip)
        .filter(AMOUNT.asMatchPredicate())
        .map(BigDecimal::new);
  }

  /** The end of the last block that counts. */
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

  /** With no instances from {@code time} on. */
  public BillingTerms endingAt(Instant time) {
    return new BillingTerms(
        arn,
        name,
        currency,
        spans.stream()
            .filter(span -> span.start().isBefore(time))
            .map(
                span ->
                    new Span(
                        span.start(), Collections.min(List.of(span.end(), time)), span.instances()))
            .toList(),
        rates);
  }

  /** In instance-seconds. */
  public long instanceSeconds(Instant from, Instant to) {
    long seconds = 0;
    for (Span span : spans) {
      seconds +=
          span.instances()
              * Math.max(
                  0,
                  Math.min(to.getEpochSecond(), span.end().getEpochSecond())
                      - Math.max(from.getEpochSecond(), span.start().getEpochSecond()));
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

  /** What so many instances cost for an hour, if that time has a price. */
  public Optional<BigDecimal> hourlyCost(int instances, Instant time) {
    return rateAt(time).map(rate -> rate.priceOf(instances * 3600L, 2));
  }

  /** The moments at which the number of instances or their price changes. */
  public NavigableSet<Instant> changeTimes() {
    var edges = new TreeSet<Instant>();
    spans.forEach(span -> edges.addAll(List.of(span.start(), span.end())));
    rates.forEach(rate -> edges.addAll(List.of(rate.from(), rate.to())));
    return edges;
  }

  /**
   * A block that awaits its payment beside one that is paid is an extension, and not yet bought.
   */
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
