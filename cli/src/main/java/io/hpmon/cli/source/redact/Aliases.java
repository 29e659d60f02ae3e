package io.hpmon.cli.source.redact;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Gives each private value a replacement. A replacement is numbered and not computed from the
 * value, so nobody can test a guess against it. The numbers follow the alphabetical order of the
 * values, so lists that the rules sort and cut keep their order.
 */
final class Aliases implements UnaryOperator<String> {
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Pattern AWS_ID =
      Pattern.compile("(ami|cb|cbe|cr|eni|i|sg|smcr|subnet|tpeo|vol|vpc)-[0-9a-z]{8,}");

  private final Map<String, String> byValue = new HashMap<>();

  Aliases(SortedSet<String> values) {
    String digits = "%0" + String.valueOf(values.size()).length() + "d";
    for (String value : values) {
      int number = byValue.size() + 1;
      byValue.put(value, String.format(Locale.ROOT, form(value, digits), number));
    }
  }

  @Override
  public String apply(String value) {
    return requireNonNull(byValue.get(value));
  }

  /** A number stays a number, which is also a valid account id. An id keeps its prefix. */
  private static String form(String value, String digits) {
    Matcher id = AWS_ID.matcher(value);
    if (id.matches()) {
      return id.group(1) + "-%017d";
    }
    return DIGITS.matcher(value).matches() ? "9%011d" : "redacted-" + digits;
  }
}
