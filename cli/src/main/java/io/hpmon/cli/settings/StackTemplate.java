package io.hpmon.cli.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** The parameters and rules of the template.yaml that this hpmon was built with. */
final class StackTemplate {
  private final Map<String, Parameter> parameters = new LinkedHashMap<>();
  private final List<Node> rules;

  private StackTemplate(Node root) {
    Map<String, Node> sections = fields(root);
    fields(sections.get("Parameters"))
        .forEach((name, node) -> parameters.put(name, parameter(name, fields(node))));
    rules = List.copyOf(fields(sections.get("Rules")).values());
  }

  static StackTemplate load() {
    try (Reader reader =
        new InputStreamReader(
            requireNonNull(StackTemplate.class.getResourceAsStream("template.yaml")), UTF_8)) {
      return new StackTemplate(new Yaml().compose(reader));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** In the template's order. */
  List<String> names() {
    return List.copyOf(parameters.keySet());
  }

  Optional<Parameter> parameter(String name) {
    return Optional.ofNullable(parameters.get(name));
  }

  private static Parameter parameter(String name, Map<String, Node> fields) {
    return new Parameter(
        name,
        text(fields.get("Default")).orElseThrow(),
        text(fields.get("Description")).orElse(""),
        text(fields.get("Type")).orElseThrow().equals("Number"),
        items(fields.get("AllowedValues")).stream().map(item -> text(item).orElseThrow()).toList(),
        text(fields.get("AllowedPattern")).orElse(null),
        text(fields.get("ConstraintDescription")).orElse(null),
        text(fields.get("MinValue")).map(BigDecimal::new).orElse(null),
        text(fields.get("MaxValue")).map(BigDecimal::new).orElse(null));
  }

  Map<String, String> defaults() {
    var defaults = new LinkedHashMap<String, String>();
    parameters.forEach((name, parameter) -> defaults.put(name, parameter.defaultValue()));
    return defaults;
  }

  /** The description of each rule that these values break. They must include every parameter. */
  List<String> brokenRules(Map<String, String> values) {
    var broken = new ArrayList<String>();
    for (Node node : rules) {
      Map<String, Node> rule = fields(node);
      Node condition = rule.get("RuleCondition");
      if (condition == null || holds(condition, values)) {
        items(rule.get("Assertions")).stream()
            .map(StackTemplate::fields)
            .filter(assertion -> !holds(requireNonNull(assertion.get("Assert")), values))
            .forEach(assertion -> text(assertion.get("AssertDescription")).ifPresent(broken::add));
      }
    }
    return broken;
  }

  private static boolean holds(Node condition, Map<String, String> values) {
    List<Node> parts = items(condition);
    String function = condition.getTag().getValue();
    return switch (function) {
      case "!And" -> parts.stream().allMatch(part -> holds(part, values));
      case "!Or" -> parts.stream().anyMatch(part -> holds(part, values));
      case "!Not" -> !holds(parts.get(0), values);
      case "!Equals" -> value(parts.get(0), values).equals(value(parts.get(1), values));
      default -> throw new IllegalStateException("a rule of the template uses " + function);
    };
  }

  private static String value(Node node, Map<String, String> values) {
    String text = text(node).orElseThrow();
    return node.getTag().getValue().equals("!Ref") ? requireNonNull(values.get(text)) : text;
  }

  private static Map<String, Node> fields(@Nullable Node node) {
    var fields = new LinkedHashMap<String, Node>();
    if (node instanceof MappingNode mapping) {
      for (var entry : mapping.getValue()) {
        fields.put(text(entry.getKeyNode()).orElseThrow(), entry.getValueNode());
      }
    }
    return fields;
  }

  private static List<Node> items(@Nullable Node node) {
    return node instanceof SequenceNode sequence ? sequence.getValue() : List.of();
  }

  private static Optional<String> text(@Nullable Node node) {
    return node instanceof ScalarNode scalar ? Optional.of(scalar.getValue()) : Optional.empty();
  }
}
