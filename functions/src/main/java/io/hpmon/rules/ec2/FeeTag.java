package io.hpmon.rules.ec2;

import io.hpmon.Internal;
import java.util.Currency;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a Capacity Block cost without its extensions. EC2 does not say, so its owner can, in a tag.
 */
@Internal
public record FeeTag(String amount, String currency) {
  public static final String KEY = "hpmon:fee";

  /** With a separator or a third decimal, "52,000" or "52.000" could mean fifty-two. */
  private static final Pattern FORM = Pattern.compile("(\\d{1,15}(?:\\.\\d{1,2})?)\\h*([A-Z]{3})");

  private static final Set<String> CURRENCIES =
      Currency.getAvailableCurrencies().stream()
          .map(Currency::getCurrencyCode)
          .collect(Collectors.toSet());

  public static Optional<FeeTag> parse(@Nullable String value) {
    return Optional.ofNullable(value)
        .map(text -> FORM.matcher(text.strip().toUpperCase(Locale.ROOT)))
        .filter(match -> match.matches() && CURRENCIES.contains(match.group(2)))
        .map(match -> new FeeTag(match.group(1), match.group(2)));
  }

  static String whyMalformed(String value) {
    return "Its tag "
        + KEY
        + " is '"
        + value
        + "', which is not a valid fee, so the monitor counts its hours but not its cost. Write an"
        + " amount with no separators and a currency, like 52000 USD.";
  }
}
