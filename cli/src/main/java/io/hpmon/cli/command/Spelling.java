package io.hpmon.cli.command;

import io.hpmon.Internal;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the name that someone probably meant to type. */
@Internal
public final class Spelling {
  private Spelling() {}

  /** {@code names} must not be empty. */
  public static String nearest(String typed, Collection<String> names) {
    return names.stream()
        .sorted()
        .min(
            Comparator.comparing((String name) -> !isStartOf(name, typed))
                .thenComparingInt(name -> distance(typed, name)))
        .orElseThrow();
  }

  /** A sentence such as " Did you mean status?", or nothing if no name is close. */
  static String suggestion(String typed, Collection<String> names) {
    if (names.isEmpty()) {
      return "";
    }
    String nearest = nearest(typed, names);
    boolean close =
        isStartOf(nearest, typed) || distance(typed, nearest) <= nearest.length() / 3 + 1;
    return close ? " Did you mean " + nearest + "?" : "";
  }

  private static boolean isStartOf(String name, String typed) {
    return typed.length() >= 3 && name.regionMatches(true, 0, typed, 0, typed.length());
  }

  private static int distance(String typed, String name) {
    return new DamerauLevenshteinDistance()
        .apply(typed.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
  }
}
