package io.hpmon.delivery.route;

import io.hpmon.model.Accelerator;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.Words;
import io.hpmon.model.triage.Attention;
import io.hpmon.support.ErrorLog;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one route. Its errors name fields and never values, any of which may be a secret. */
final class RouteParser {
  private static final String PAGERDUTY_US = "https://events.pagerduty.com/v2/enqueue";
  private static final List<String> COMMON = List.of("name", "to", "url", "allowHttp", "match");

  /** By attribute: whether any alert can have a value, and what the values are like. */
  private record Values(Predicate<String> possible, String expected) {
    static Values of(Stream<String> labels) {
      List<String> all = labels.toList();
      return new Values(all::contains, "one of " + String.join(", ", all));
    }
  }

  private static final Values NAME =
      new Values(name -> !name.isBlank() && !name.contains("*"), "a whole name");
  private static final Map<String, Values> ATTRIBUTES =
      new TreeMap<>(
          Map.of(
              "attention",
              Values.of(Stream.of(Attention.values()).map(Attention::label)),
              "severity",
              Values.of(Stream.of(Severity.values()).map(Severity::label)),
              "state",
              Values.of(Stream.of(Alert.State.values()).map(Alert.State::label)),
              "acceleratorType",
              Values.of(Stream.of(Accelerator.Type.values()).map(Enum::name)),
              "type",
              new Values(AlertType::anyMatches, "an alert type, or a prefix like reservation.*"),
              "account",
              new Values(
                  account -> account.matches("\\d{12}"), "an account id of 12 digits, in quotes"),
              "region",
              new Values(region -> region.matches(Scope.REGION), "a Region, like us-west-2"),
              "cluster",
              NAME,
              "team",
              NAME));

  private final List<String> errors = new ArrayList<>();
  private final Map<?, ?> fields;
  private final @Nullable String name;
  private final @Nullable Route route;

  RouteParser(@Nullable Object entry) {
    fields = entry instanceof Map<?, ?> map ? map : Map.of();
    name =
        text(
            "name",
            true,
            "[^(\\p{C}][^\\p{C}]{0,99}",
            "up to 100 characters, the first not a bracket");
    route = read();
  }

  /** Null if it has none that is valid. */
  @Nullable String name() {
    return name;
  }

  @Nullable Route route() {
    return route;
  }

  List<String> errors() {
    return errors;
  }

  /** A field's name, unless it looks like a value that was put in the wrong place. */
  static String quoted(Object field) {
    return field.toString().matches("[A-Za-z_$ -]{1,24}\\d?")
        ? field.toString()
        : "a field with an odd name";
  }

  private @Nullable Route read() {
    String label =
        text(
            "to",
            true,
            "pagerduty|slack|alertmanager|webhook",
            "pagerduty, slack, alertmanager or webhook");
    if (label == null) {
      refuseAllBut(List.of("routingKey", "authorization"));
      return null;
    }
    Route.To to = Route.To.valueOf(label.toUpperCase(Locale.ROOT));
    boolean pager = to == Route.To.PAGERDUTY;
    refuseAllBut(
        pager
            ? List.of("routingKey")
            : to == Route.To.SLACK ? List.of() : List.of("authorization"));
    String key =
        pager
            ? text("routingKey", true, "[!-~]{1,255}", "the integration key, without spaces")
            : null;
    String authorization =
        text("authorization", false, "[ -~]+", "one line of ASCII, like Bearer TOKEN");
    URI url = url(to);
    RouteMatch match = match(pager ? List.of("page") : List.of("page", "tell"));
    return name == null || url == null ? null : new Route(name, to, url, key, authorization, match);
  }

  private void refuseAllBut(List<String> own) {
    List<String> known = Stream.concat(COMMON.stream(), own.stream()).toList();
    fields.keySet().stream()
        .filter(field -> !known.contains(field))
        .forEach(
            field ->
                errors.add(
                    quoted(field) + ": no such field; this route takes " + Words.list(known)));
  }

  private @Nullable String text(String field, boolean required, String pattern, String expected) {
    if (fields.get(field) instanceof String text && text.strip().matches(pattern)) {
      return text.strip();
    } else if (fields.containsKey(field)) {
      errors.add(field + ": it must be " + expected);
    } else if (required) {
      errors.add(field + ": it is missing");
    }
    return null;
  }

  private @Nullable URI url(Route.To to) {
    Object allowHttp = fields.containsKey("allowHttp") ? fields.get("allowHttp") : false;
    if (!(allowHttp instanceof Boolean)) {
      errors.add("allowHttp: it must be true or false, without quotes");
    }
    String expected = "a URL like https://host/path, with no user, password or fragment";
    String text =
        to == Route.To.PAGERDUTY && !fields.containsKey("url")
            ? PAGERDUTY_US
            : text("url", true, "(?i)https?://[^\\s#@/?]+([/?][^\\s#]*)?", expected);
    if (text == null) {
      return null;
    }
    try {
      URI url =
          new URI(to == Route.To.ALERTMANAGER ? Alertmanager.endpoint(text) : text)
              .parseServerAuthority();
      if (url.getPort() == 0 || url.getPort() > 65_535) {
        errors.add("url: its port must be from 1 to 65535");
      }
      if (url.getScheme().equalsIgnoreCase("http") && !Objects.equals(allowHttp, true)) {
        errors.add("url: it must be https, unless allowHttp is true");
      }
      return url;
    } catch (URISyntaxException e) {
      // Its message quotes the URL.
      ErrorLog.log("reading a route's url", new IllegalArgumentException(e.getReason()));
      errors.add("url: it must be " + expected);
      return null;
    }
  }

  private RouteMatch match(List<String> attention) {
    var allowed = new TreeMap<>(Map.of("attention", attention));
    if (fields.get("match") instanceof Map<?, ?> match) {
      match.forEach(
          (attribute, given) -> {
            Values values = ATTRIBUTES.get(attribute.toString());
            if (values == null) {
              errors.add(
                  "match."
                      + quoted(attribute)
                      + ": no such attribute; there are "
                      + Words.list(List.copyOf(ATTRIBUTES.keySet())));
            } else if (given instanceof List<?> list
                && !list.isEmpty()
                && list.stream()
                    .allMatch(
                        one ->
                            one instanceof String text && values.possible().test(text.strip()))) {
              allowed.put(
                  attribute.toString(), list.stream().map(one -> one.toString().strip()).toList());
            } else {
              errors.add(
                  "match."
                      + attribute
                      + ": it must be a list of one or more strings, each "
                      + values.expected());
            }
          });
    } else if (fields.containsKey("match")) {
      errors.add("match: it must be an object like {\"team\": [\"vision\"]}");
    }
    return new RouteMatch(allowed);
  }
}
