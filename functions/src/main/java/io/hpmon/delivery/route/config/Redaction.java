package io.hpmon.delivery.route.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.Internal;
import io.hpmon.model.Text;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Takes a route's secrets out of a reply. A service may quote only a part of one, or escape it, so
 * the reply is compared word by word with every word of the URL, the key and the headers' values.
 */
@Internal
public final class Redaction {
  private static final String REMOVED = "[removed]";
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

  /** An escape such as %22 or \n ends in letters or digits, which would hide the word after it. */
  private static final Pattern WORD_AFTER_ESCAPE =
      Pattern.compile("(?<=%\\p{XDigit}{2}|\\\\u\\p{XDigit}{4}|\\\\[nrt])" + WORD.pattern());

  /** A word that is no plain word of a language, since it has a digit or a capital inside. */
  private static final Pattern RANDOM = Pattern.compile("\\d|(?<=.)\\p{Lu}");

  private static final Pattern BASIC = Pattern.compile("(?i)Basic +([A-Za-z0-9+/]{2,}+)=*");

  /** A shorter word of a secret is taken out only where it stands alone. */
  private static final int SHORTEST_PART = 4;

  /** A word that has this many characters in a row from a secret is taken out. */
  private static final int SHARED_RUN = 8;

  private final List<String> secrets = new ArrayList<>();
  private final List<String> words;

  public Redaction(Route route) {
    URI url = route.endpoint().url();
    secrets.add(url.getRawSchemeSpecificPart());
    secrets.add(url.getSchemeSpecificPart());
    Optional.ofNullable(route.routingKey()).ifPresent(secrets::add);
    for (String value : route.endpoint().headers().values()) {
      secrets.add(value);
      Matcher basic = BASIC.matcher(value);
      // The service decodes the user and the password, and may quote them.
      if (basic.matches() && basic.group(1).length() % 4 != 1) {
        secrets.add(new String(Base64.getDecoder().decode(basic.group(1)), UTF_8));
      }
    }
    words =
        secrets.stream()
            .flatMap(secret -> WORD.matcher(secret).results())
            .map(MatchResult::group)
            .distinct()
            .toList();
  }

  /** The reply as one line, without any part of a secret. */
  public String apply(String reply) {
    // A marker that is no word, and that Text.line has removed from the reply.
    String marker = "\0";
    String text = Text.line(reply);
    for (String secret : secrets) {
      text = secret.length() >= SHORTEST_PART ? text.replace(secret, marker) : text;
    }
    for (Pattern pattern : List.of(WORD, WORD_AFTER_ESCAPE)) {
      text =
          pattern
              .matcher(text)
              .replaceAll(word -> revealsASecret(word.group()) ? marker : word.group());
    }
    return text.replaceAll("\0(?:\\p{Punct}*+\0)*+", REMOVED).replaceAll(" +", " ").strip();
  }

  private boolean revealsASecret(String word) {
    return words.stream()
        .anyMatch(secret -> isPartOf(word, secret) || overlap(lower(word), lower(secret)));
  }

  /** Such as the last four characters of a key, but not "service" for the path "services". */
  private static boolean isPartOf(String word, String secret) {
    return word.length() >= SHORTEST_PART
        && RANDOM.matcher(secret).find()
        && lower(secret).contains(lower(word));
  }

  private static boolean overlap(String word, String secret) {
    return word.equals(secret)
        || (secret.length() >= SHORTEST_PART && word.contains(secret))
        || IntStream.rangeClosed(SHARED_RUN, word.length())
            .anyMatch(end -> secret.contains(word.substring(end - SHARED_RUN, end)));
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
