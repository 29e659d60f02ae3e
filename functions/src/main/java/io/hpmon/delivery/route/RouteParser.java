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
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one route. Its errors name fields and never values, any of which may be a secret. */
final class RouteParser {
  private static final String PAGERDUTY_US = "https://events.pagerduty.com/v2/enqueue";
  private static final List<String> COMMON = List.of("name", "to", "url", "allowHttp", "match");

  /** The values that a match attribute can have, and how an error message describes them. */
  private record Values(Predicate<String> possible, String expected) {
    static <E> Values of(E[] constants, Function<E, String> label) {
      List<String> all = Stream.of(constants).map(label).toList();
      return new Values(all::contains, "one of " + String.join(", ", all));
    }

    boolean allows(@Nullable Object value) {
      return value instanceof String text && possible.test(text.strip());
    }
  }

  private static final Values NAME =
      new Values(name -> !name.isBlank() && !name.contains("*"), "a whole name");
  private static final Values TYPE =
      new Values(AlertType::anyMatches, "an alert type, or a prefix like reservation.*");
  private static final Values ACCOUNT =
      new Values(id -> id.matches("\\d{12}"), "an account id of 12 digits, in quotes");
  private static final Values REGION =
      new Values(region -> region.matches(Scope.REGION), "a Region, like us-west-2");
  private static final Map<String, Values> ATTRIBUTES =
      Map.of(
          "attention",
          Values.of(Attention.values(), Attention::label),
          "severity",
          Values.of(Severity.values(), Severity::label),
          "state",
          Values.of(Alert.State.values(), Alert.State::label),
          "acceleratorType",
          Values.of(Accelerator.Type.values(), Enum::name),
          "type",
          TYPE,
          "account",
          ACCOUNT,
          "region",
          REGION,
          "cluster",
          NAME,
          "team",
          NAME);

  private final List<String> errors = new ArrayList<>();
  private final Map<?, ?> fields;
  private final @Nullable String name;
  private final @Nullable Route route;

  RouteParser(@Nullable Object entry) {
    fields = entry instanceof Map<?, ?> map ? map : Map.of();
    String expected = "up to 100 characters, the first not a bracket";
    name = text("name", true, "[^(\\p{C}][^\\p{C}]{0,99}", expected);
    route = read();
  }

  /** Null if the route has no valid name. */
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
    String services = "pagerduty, slack, alertmanager or webhook";
    String label = text("to", true, "pagerduty|slack|alertmanager|webhook", services);
    if (label == null) {
      rejectFieldsExcept(List.of("routingKey", "authorization"));
      return null;
    }
    Route.To to = Route.To.valueOf(label.toUpperCase(Locale.ROOT));
    boolean pager = to == Route.To.PAGERDUTY;
    rejectFieldsExcept(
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

  private void rejectFieldsExcept(List<String> serviceFields) {
    List<String> accepted = Stream.concat(COMMON.stream(), serviceFields.stream()).toList();
    for (Object field : fields.keySet()) {
      if (!accepted.contains(field)) {
        errors.add(quoted(field) + ": no such field; this route takes " + Words.list(accepted));
      }
    }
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
      // Do not log the exception itself, because its message contains the URL.
      ErrorLog.log("reading a route's url", new IllegalArgumentException(e.getReason()));
      errors.add("url: it must be " + expected);
      return null;
    }
  }

  private RouteMatch match(List<String> attention) {
    var allowed = new TreeMap<>(Map.of("attention", attention));
    if (fields.get("match") instanceof Map<?, ?> match) {
      match.forEach((attribute, given) -> readAttribute(attribute.toString(), given, allowed));
    } else if (fields.containsKey("match")) {
      errors.add("match: it must be an object like {\"team\": [\"vision\"]}");
    }
    return new RouteMatch(allowed);
  }

  private void readAttribute(
      String attribute, @Nullable Object given, Map<String, List<String>> allowed) {
    Values values = ATTRIBUTES.get(attribute);
    if (values == null) {
      String names = Words.list(ATTRIBUTES.keySet().stream().sorted().toList());
      errors.add("match." + quoted(attribute) + ": no such attribute; there are " + names);
    } else if (given instanceof List<?> list
        && !list.isEmpty()
        && list.stream().allMatch(values::allows)) {
      allowed.put(attribute, list.stream().map(value -> value.toString().strip()).toList());
    } else {
      String expected = "a list of one or more strings, each " + values.expected();
      errors.add("match." + attribute + ": it must be " + expected);
    }
  }
}
