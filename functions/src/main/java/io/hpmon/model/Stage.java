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
  private static final Pattern DURATION = Pattern.compile("(\\d{1,6})([mhd])");

  /** Reads {@code 15m}, {@code 4h} or {@code 7d}, in any letter case. */
  public static Stage parse(String text) {
    String label = text.strip().toLowerCase(Locale.ROOT);
    Matcher match = DURATION.matcher(label);
    if (!match.matches() || Long.parseLong(match.group(1)) == 0) {
      throw new IllegalArgumentException("write a duration above zero, like 15m, 4h or 7d");
    }
    ChronoUnit unit =
        switch (match.group(2)) {
          case "m" -> ChronoUnit.MINUTES;
          case "h" -> ChronoUnit.HOURS;
          default -> ChronoUnit.DAYS;
        };
    return new Stage(label, Duration.of(Long.parseLong(match.group(1)), unit));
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
