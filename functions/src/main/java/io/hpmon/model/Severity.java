package io.hpmon.model;

import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;

/** From least to most urgent. */
public enum Severity {
  INFO,
  WARNING,
  CRITICAL;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static Severity highest(Stream<Severity> severities) {
    return severities.max(Comparator.naturalOrder()).orElse(INFO);
  }
}
