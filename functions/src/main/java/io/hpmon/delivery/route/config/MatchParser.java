package io.hpmon.delivery.route.config;

import io.hpmon.model.Accelerator;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.Words;
import io.hpmon.model.triage.Attention;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the {@code match} of one route. */
final class MatchParser {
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

  private MatchParser() {}

  /** {@code attention} is the default for that attribute. */
  static RouteMatch read(EntryFields fields, List<String> attention) {
    var allowed = new TreeMap<>(Map.of("attention", attention));
    fields
        .object("match", "{\"team\": [\"vision\"]}")
        .forEach(
            (attribute, given) -> {
              Values values = ATTRIBUTES.get(attribute.toString());
              if (values == null) {
                String names = Words.list(ATTRIBUTES.keySet().stream().sorted().toList());
                fields.error(
                    "match." + EntryFields.quoted(attribute),
                    "no such attribute; there are " + names);
              } else if (given instanceof List<?> list
                  && !list.isEmpty()
                  && list.stream().allMatch(values::allows)) {
                allowed.put(
                    attribute.toString(),
                    list.stream().map(value -> value.toString().strip()).toList());
              } else {
                fields.error(
                    "match." + attribute,
                    "it must be a list of one or more strings, each " + values.expected());
              }
            });
    return new RouteMatch(allowed);
  }
}
