package io.hpmon.delivery.route.config;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Finds what is valid in a route but most likely cannot work. The poll still tries such a route. A
 * warning quotes only the names in a {@code match}, which are no secrets.
 */
@Internal
public final class RouteWarnings {
  private static final int INTEGRATION_KEY_LENGTH = 32;
  private static final int REST_KEY_LENGTH = 20;

  /** Such as ${KEY}, {{ key }}, &lt;key&gt;, $KEY, %KEY%, YOUR_KEY or three dots. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "\\$[{(]|\\{\\{|<[^<>]{1,100}>|(?<!\\w)\\$[A-Z][A-Z_]{2,}+(?!\\w)|%[A-Z][A-Z_]{2,}+%|\\.\\.\\.|…|[xX]{8}"
              + "|(?<![A-Za-z0-9])(?:(?:THE|YOUR|MY)[-_][A-Z]{3}|(?:TOKEN|TODO|(?i:(?:change|replace)[-_]?me|placeholder))(?![A-Za-z0-9=])|(?i:your[-_][a-z]{3}))");

  private static final Pattern EXAMPLE_HOST =
      Pattern.compile("(?i)(.*\\.)?example\\.(com|org|net)(:\\d*)?");

  /** The names that SageMaker's API allows. */
  private static final Pattern TEAM = Pattern.compile("[a-z0-9]([-a-z0-9]*[a-z0-9])?");

  private static final Pattern CLUSTER =
      Pattern.compile("[a-zA-Z0-9]([-a-zA-Z0-9]{0,61}[a-zA-Z0-9])?");

  private RouteWarnings() {}

  /** Each warning begins with the field that it is about. */
  public static List<String> of(Route route) {
    var warnings = new ArrayList<String>();
    URI url = route.endpoint().url();
    var values = new LinkedHashMap<String, String>();
    values.put("url", url.toString());
    values.put("routingKey", requireNonNullElse(route.routingKey(), ""));
    route
        .endpoint()
        .headers()
        .forEach(
            (name, value) ->
                values.put(
                    name.equalsIgnoreCase("Authorization")
                        ? "authorization"
                        : "headers." + EntryFields.quoted(name),
                    value));
    values.forEach(
        (field, value) -> {
          if (hasPlaceholder(value)) {
            warnings.add(
                field
                    + ": it seems to have a placeholder. The monitor does not replace placeholders,"
                    + " so give the real value");
          } else if (field.equals("routingKey")
              && !value.isEmpty()
              && value.length() != INTEGRATION_KEY_LENGTH) {
            warnings.add(field + ": " + wrongLength(value));
          }
        });
    if (EXAMPLE_HOST.matcher(url.getRawAuthority()).matches()) {
      warnings.add("url: its host is a placeholder from an example");
    } else if (url.getScheme().equalsIgnoreCase("https") && url.getRawAuthority().contains("_")) {
      warnings.add(
          "url: its host's name has an underscore, for which no TLS certificate is accepted. Use"
              + " another name");
    }
    names(route, "team", TEAM, "lower-case letters, digits and hyphens", warnings);
    names(route, "cluster", CLUSTER, "up to 63 letters, digits and hyphens", warnings);
    return warnings;
  }

  static boolean hasPlaceholder(String value) {
    return PLACEHOLDER.matcher(value).find();
  }

  private static String wrongLength(String key) {
    return "it has "
        + Words.count(key.length(), "character")
        + (key.length() == REST_KEY_LENGTH ? ", like a REST API key" : "")
        + ". The key of an Events API v2 integration has "
        + INTEGRATION_KEY_LENGTH;
  }

  private static void names(
      Route route, String attribute, Pattern allowed, String rule, List<String> warnings) {
    for (String name : route.match().values(attribute)) {
      if (!allowed.matcher(name).matches()) {
        String advice =
            name.matches("(?s).*[,;| ].*")
                ? "List several like [\"a\", \"b\"]"
                : "AWS allows " + rule + ", with no hyphen at either end";
        warnings.add(
            "match."
                + attribute
                + ": no "
                + attribute
                + " can be called "
                + Text.clip(name, 100)
                + ". "
                + advice);
      }
    }
  }
}
