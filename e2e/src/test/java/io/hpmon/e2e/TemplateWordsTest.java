package io.hpmon.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.testing.Jargon;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** The text that the templates show in the console and in alarms. */
class TemplateWordsTest {
  @ParameterizedTest
  @ValueSource(strings = {"template.yaml", "member-role.yaml"})
  void noDescriptionUsesJargon(String file) throws IOException {
    Node root = new Yaml().compose(new StringReader(Files.readString(Template.ROOT.resolve(file))));
    List<String> descriptions = descriptions(root, false).toList();
    assertThat(descriptions).isNotEmpty().filteredOn(Jargon::isIn).isEmpty();
  }

  /** The text under each Label, and under each field whose name ends in Description. */
  private static Stream<String> descriptions(Node node, boolean inDescription) {
    if (node instanceof MappingNode mapping) {
      return mapping.getValue().stream()
          .flatMap(
              field -> descriptions(field.getValueNode(), inDescription || isDescription(field)));
    } else if (node instanceof SequenceNode sequence) {
      return sequence.getValue().stream().flatMap(item -> descriptions(item, inDescription));
    }
    return inDescription ? Stream.of(((ScalarNode) node).getValue()) : Stream.empty();
  }

  private static boolean isDescription(NodeTuple field) {
    return ((ScalarNode) field.getKeyNode()).getValue().matches("\\w*Description|Label");
  }
}
