package io.hpmon.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.source.DemoAccount;
import io.hpmon.model.Scope;
import io.hpmon.support.Document;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** A CloudFormation template with its parameters, conditions and intrinsic functions evaluated. */
public final class Template {
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  public static final Scope HOME = DemoAccount.SCOPE;

  /**
   * The value of {@code !Ref} for each resource. A resource with no entry gives its logical id, as
   * under sam local.
   */
  public final Map<String, String> refs =
      new HashMap<>(
          Map.of(
              "AWS::AccountId",
              HOME.account(),
              "AWS::Region",
              HOME.region(),
              "AWS::Partition",
              "aws",
              "AWS::StackName",
              "monitor"));

  public final Map<String, String> parameters = new LinkedHashMap<>();
  private final Document source;

  public Template(String file, Map<String, String> overrides) {
    try {
      source =
          Document.of(
              (Map<?, ?>)
                  fromYaml(
                      new Yaml()
                          .compose(
                              new java.io.StringReader(Files.readString(ROOT.resolve(file))))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    declared()
        .fields()
        .keySet()
        .forEach(
            name -> parameters.put(name, (String) declared().child(name).fields().get("Default")));
    assertThat(parameters.keySet()).containsAll(overrides.keySet());
    parameters.putAll(overrides);
  }

  public static Template with(Map<String, String> overrides) {
    return new Template("template.yaml", overrides);
  }

  Document metadata() {
    return source.child("Metadata");
  }

  public Document declared() {
    return source.child("Parameters");
  }

  /** The logical ids of the resources of this type that are created with these parameters. */
  public List<String> ofType(String type) {
    Document resources = source.child("Resources");
    return resources.fields().keySet().stream()
        .filter(id -> type.equals(resources.child(id).text("Type")) && applies(resources.child(id)))
        .toList();
  }

  /** The type of each resource that is created with these parameters, by logical id. */
  public Map<String, String> types() {
    var types = new LinkedHashMap<String, String>();
    Document resources = source.child("Resources");
    resources.fields().keySet().stream()
        .filter(id -> applies(resources.child(id)))
        .forEach(id -> types.put(id, resources.child(id).text("Type")));
    return types;
  }

  public Document properties(String id) {
    return resolved(source.child("Resources").child(id).child("Properties"));
  }

  public Document globals() {
    return resolved(source.child("Globals").child("Function"));
  }

  public Map<String, String> variables(String function) {
    var variables = new HashMap<String, String>();
    for (Document owner : List.of(globals(), properties(function))) {
      owner
          .child("Environment")
          .child("Variables")
          .fields()
          .forEach((name, value) -> variables.put(name, (String) value));
    }
    return variables;
  }

  public Map<String, String> outputs() {
    var values = new LinkedHashMap<String, String>();
    Document outputs = source.child("Outputs");
    outputs.fields().keySet().stream()
        .filter(name -> applies(outputs.child(name)))
        .forEach(name -> values.put(name, resolved(outputs.child(name)).text("Value")));
    return values;
  }

  private boolean applies(Document entry) {
    return entry.text("Condition") == null || holds(entry.text("Condition"));
  }

  private boolean holds(Object condition) {
    return (Boolean) resolve(source.child("Conditions").fields().get(condition));
  }

  private Document resolved(Document document) {
    return Document.of((Map<?, ?>) resolve(document.fields()));
  }

  private Object resolve(Object node) {
    if (node instanceof List<?> list) {
      return list.stream().map(this::resolve).filter(Objects::nonNull).toList();
    }
    if (node instanceof Intrinsic call) {
      return evaluate(call);
    }
    if (node instanceof Map<?, ?> map) {
      var resolved = new LinkedHashMap<Object, Object>();
      map.forEach((key, value) -> resolved.put(key, resolve(value)));
      return Document.of(resolved).fields();
    }
    return node;
  }

  private Object evaluate(Intrinsic call) {
    if (call.name().equals("!If")) {
      List<?> parts = (List<?>) call.argument();
      return resolve(parts.get(holds(parts.get(0)) ? 1 : 2));
    }
    Object argument = resolve(call.argument());
    List<?> parts = argument instanceof List<?> list ? list : List.of(argument);
    return switch (call.name()) {
      case "!Ref", "!GetAtt" -> ref((String) argument);
      case "!Sub" ->
          Pattern.compile("\\$\\{([^}]+)}")
              .matcher((String) argument)
              .replaceAll(match -> ref(match.group(1)));
      case "!Condition" -> holds(argument);
      case "!Equals" -> parts.get(0).equals(parts.get(1));
      case "!Not" -> parts.contains(false);
      case "!And" -> !parts.contains(false);
      case "!Or" -> parts.contains(true);
      case "!Join" ->
          ((List<?>) parts.get(1))
              .stream().map(String::valueOf).collect(Collectors.joining((String) parts.get(0)));
      case "!Split" -> List.of(((String) parts.get(1)).split((String) parts.get(0), -1));
      case "!FindInMap" ->
          source
              .child("Mappings")
              .child((String) parts.get(0))
              .child((String) parts.get(1))
              .fields()
              .get(parts.get(2));
      default -> throw new IllegalArgumentException("the tests do not evaluate " + call.name());
    };
  }

  private String ref(String name) {
    return name.equals("AWS::NoValue")
        ? null
        : parameters.containsKey(name) ? parameters.get(name) : refs.getOrDefault(name, name);
  }

  private record Intrinsic(String name, Object argument) {}

  private static Object fromYaml(Node node) {
    Object value;
    if (node instanceof MappingNode mapping) {
      var map = new LinkedHashMap<Object, Object>();
      mapping
          .getValue()
          .forEach(entry -> map.put(fromYaml(entry.getKeyNode()), fromYaml(entry.getValueNode())));
      value = map;
    } else {
      value =
          node instanceof SequenceNode sequence
              ? sequence.getValue().stream().map(Template::fromYaml).toList()
              : ((ScalarNode) node).getValue();
    }
    return node.getTag().getValue().startsWith("!")
        ? new Intrinsic(node.getTag().getValue(), value)
        : value;
  }
}
