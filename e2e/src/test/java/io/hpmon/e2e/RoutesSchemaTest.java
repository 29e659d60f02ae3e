package io.hpmon.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.route.config.Route;
import io.hpmon.delivery.route.config.Routes;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Checks that docs/routes.schema.json agrees with the parser. The parser's error messages list the
 * fields and values that it accepts.
 */
class RoutesSchemaTest {
  private final Document schema;
  private final Document route;
  private final Document attributes;

  RoutesSchemaTest() throws IOException {
    schema = Json.parse(Files.readString(Template.ROOT.resolve("docs/routes.schema.json")));
    route = schema.child("$defs").child("route");
    attributes = schema.child("$defs").child("match").child("properties");
  }

  private static List<String> errors(Map<String, Object> entry) {
    return Routes.parse(Json.write(Map.of("routes", List.of(entry))).getBytes(UTF_8)).bad().stream()
        .flatMap(bad -> bad.errors().stream())
        .map(error -> error.replace("route 1, ", ""))
        .toList();
  }

  /** The items that the entry's error messages list after {@code prefix}. */
  private static List<String> listed(Map<String, Object> entry, String prefix) {
    return errors(entry).stream()
        .filter(error -> error.contains(prefix))
        .flatMap(error -> Stream.of(error.split(prefix, 2)[1].split(", | and ")))
        .toList();
  }

  private static List<String> strings(Document owner, String field) {
    return ((List<?>) owner.fields().getOrDefault(field, List.of()))
        .stream().map(String::valueOf).toList();
  }

  @Test
  void theSchemaHasEveryServiceAndTheLimitOnRoutes() {
    assertThat(strings(route.child("properties").child("to"), "enum"))
        .containsExactlyElementsOf(Stream.of(Route.To.values()).map(Route.To::label).toList());
    assertThat(schema.child("properties").child("routes").integer("maxItems"))
        .isEqualTo(Routes.MOST);
  }

  @ParameterizedTest
  @EnumSource(Route.To.class)
  void eachServiceTakesAndNeedsTheSameFields(Route.To to) {
    var taken = new HashSet<>(route.child("properties").fields().keySet());
    var needed = new HashSet<>(strings(route, "required"));
    for (Document rule : route.children("allOf")) {
      if (strings(rule.child("if").child("properties").child("to"), "enum").contains(to.label())) {
        taken.removeIf(
            field ->
                Objects.equals(rule.child("then").child("properties").fields().get(field), false));
        needed.addAll(strings(rule.child("then"), "required"));
      }
    }
    needed.remove("to");

    assertThat(listed(Map.of("to", to.label(), "other", 1), "this route takes "))
        .hasSameElementsAs(taken);
    assertThat(errors(Map.of("to", to.label())))
        .hasSameElementsAs(needed.stream().map(field -> field + ": it is missing").toList());
  }

  @Test
  void matchHasTheSameAttributesWithTheSameValues() {
    assertThat(listed(Map.of("to", "slack", "match", Map.of("other", 1)), "there are "))
        .hasSameElementsAs(attributes.fields().keySet());
    for (String name : attributes.fields().keySet()) {
      assertThat(strings(attributes.child(name).child("items"), "enum"))
          .as(name)
          .isEqualTo(listed(Map.of("to", "slack", "match", Map.of(name, 1)), "each one of "));
    }
  }
}
