package io.hpmon.model;

import io.hpmon.Internal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A warning some time ahead of a moment; {@code label} is how the user wrote it. */
public record Stage(String label, Duration lead) {
  public static final Stage NOW = new Stage("now", Duration.ZERO);
  private static final Pattern DURATION =
      Pattern.compile("(?:(\\d{1,6})w)?(?:(\\d{1,6})d)?(?:(\\d{1,6})h)?(?:(\\d{1,6})m)?");

  /** The unit of each group of {@link #DURATION}. */
  private static final List<ChronoUnit> UNITS =
      List.of(ChronoUnit.WEEKS, ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES);

  /** Reads a duration such as {@code 15m}, {@code 7d}, {@code 1w} or {@code 1h30m}, in any case. */
  public static Stage parse(String text) {
    String label = text.strip().toLowerCase(Locale.ROOT);
    Matcher match = DURATION.matcher(label);
    Duration lead = Duration.ZERO;
    if (match.matches()) {
      for (int index = 0; index < UNITS.size(); index++) {
        String count = match.group(index + 1);
        if (count != null) {
          lead = lead.plus(UNITS.get(index).getDuration().multipliedBy(Long.parseLong(count)));
        }
      }
    }
    if (lead.isZero()) {
      throw new IllegalArgumentException(
          "write a duration above zero, like 15m, 4h, 7d, 1w or 1h30m");
    }
    return new Stage(label, lead);
  }

  /** Of the stages before {@code moment} that are due, the one with the shortest lead. */
  public static Optional<Stage> due(List<Stage> stages, Instant moment, Instant now) {
    return due(stages, moment, now, Duration.ZERO);
  }

  /** A stage is also due now if waiting for the next poll would lose over a fifth of its lead. */
  @Internal
  public static Optional<Stage> due(
      List<Stage> stages, Instant moment, Instant now, Duration pollInterval) {
    return stages.stream()
        .filter(
            stage ->
                !now.isBefore(moment.minus(stage.lead))
                    || now.plus(pollInterval)
                        .isAfter(moment.minus(stage.lead).plus(stage.lead.dividedBy(5))))
        .min(Comparator.comparing(Stage::lead));
  }
}
