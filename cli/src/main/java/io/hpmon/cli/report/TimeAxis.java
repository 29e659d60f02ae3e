package io.hpmon.cli.report;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The time axis that all charts share: a week back, and 60 days ahead. Positions are percentages.
 */
record TimeAxis(Instant now) {
  private static final Duration BACK = Duration.ofDays(7);
  private static final Duration AHEAD = Duration.ofDays(60);

  /** A labelled date. A phone has room for only the major ones. */
  record Tick(String x, String label, boolean major) {}

  Instant from() {
    return now.minus(BACK);
  }

  Instant to() {
    return now.plus(AHEAD);
  }

  boolean shows(Instant start, Instant end) {
    return end.isAfter(from()) && start.isBefore(to());
  }

  String x(Instant time) {
    return number(position(time));
  }

  String width(Instant start, Instant end) {
    return number(Math.max(0, position(end) - position(start)));
  }

  List<Tick> ticks() {
    var ticks = new ArrayList<Tick>();
    for (Instant day = from().truncatedTo(ChronoUnit.DAYS);
        day.isBefore(to());
        day = day.plus(Duration.ofDays(1))) {
      if (day.atZone(ZoneOffset.UTC).getDayOfWeek() == DayOfWeek.MONDAY
          && day.isAfter(now.plus(Duration.ofDays(4)))
          && position(day) < 95) {
        ticks.add(new Tick(x(day), date(day), ticks.size() % 2 == 1));
      }
    }
    return ticks;
  }

  static String date(Instant time) {
    return DateTimeFormatter.ofPattern("d MMM", Locale.US).format(time.atZone(ZoneOffset.UTC));
  }

  static String number(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }

  private double position(Instant time) {
    long seconds = Duration.between(from(), time).toSeconds();
    return Math.max(0, Math.min(100, 100.0 * seconds / BACK.plus(AHEAD).toSeconds()));
  }
}
