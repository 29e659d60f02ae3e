package io.hpmon.cli.settings;

import io.hpmon.cli.source.Problem;
import io.hpmon.cli.source.Version;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Reads and writes the YAML file for {@code sam deploy --parameter-overrides file://FILE}. */
final class SettingsFile {
  private static final int MAX_KILOBYTES = 64;

  /** Numbers that SAM writes back as they were typed. */
  private static final Pattern STABLE_NUMBER =
      Pattern.compile("0|[1-9]\\d*|(0|[1-9]\\d{0,9})\\.(0|\\d{0,3}[1-9])");

  /** Whole numbers in YAML 1.2. This parser follows YAML 1.1, in which some of them are text. */
  private static final Pattern WHOLE_NUMBER = Pattern.compile("[-+]?\\d[\\d_]*|0o[0-7]+");

  /**
   * One parameter in the file.
   *
   * @param value the value as it was typed, or null if it is not a single value or a list of them
   * @param needsQuotes whether YAML reads the value as something other than the text that was typed
   */
  record Entry(int line, String name, @Nullable String value, boolean needsQuotes) {}

  private SettingsFile() {}

  static List<Entry> read(Path file) {
    Node root = parse(file);
    if (root == null) {
      throw new Problem(file + " has no settings: hpmon settings --output yaml writes them");
    }
    if (!(root instanceof MappingNode mapping)) {
      throw new Problem(file + " must have one parameter on each line, like IdleAfter: \"2h\"");
    }
    return mapping.getValue().stream().map(SettingsFile::entry).toList();
  }

  /** Every value is quoted, and has its description and any other default above it. */
  static String write(Map<String, String> values, StackTemplate template) {
    var options = new DumperOptions();
    options.setDefaultScalarStyle(DumperOptions.ScalarStyle.DOUBLE_QUOTED);
    options.setSplitLines(false);
    // Escapes keep the file ASCII, so that it reads the same in any encoding and any terminal.
    options.setAllowUnicode(false);
    var yaml = new Yaml(options);
    var text =
        new StringBuilder(
            """
            # Settings of HyperPod Monitor, written by hpmon %s. Keep every value in quotes.
            # Check:  hpmon settings check FILE
            # Deploy: sam deploy --parameter-overrides file://FILE
            """
                .formatted(Version.CURRENT));
    values.forEach(
        (name, value) -> {
          text.append('\n');
          template
              .parameter(name)
              .ifPresent(
                  known -> {
                    text.append("# ").append(known.description()).append('\n');
                    if (!value.equals(known.defaultValue())) {
                      text.append("# The default is ").append(yaml.dump(known.defaultValue()));
                    }
                  });
          text.append(name).append(": ").append(yaml.dump(value));
        });
    return text.toString();
  }

  private static Entry entry(NodeTuple tuple) {
    int line = tuple.getKeyNode().getStartMark().getLine() + 1;
    String name = tuple.getKeyNode() instanceof ScalarNode key ? key.getValue() : "";
    return scalars(tuple.getValueNode())
        .map(
            parts ->
                new Entry(
                    line,
                    name,
                    parts.stream()
                        .map(part -> part.getTag().equals(Tag.NULL) ? "" : part.getValue())
                        .collect(Collectors.joining(",")),
                    parts.stream().anyMatch(SettingsFile::needsQuotes)))
        .orElse(new Entry(line, name, null, false));
  }

  /** SAM joins the items of a YAML list with commas. */
  private static Optional<List<ScalarNode>> scalars(Node value) {
    List<Node> parts = value instanceof SequenceNode list ? list.getValue() : List.of(value);
    return parts.stream().allMatch(ScalarNode.class::isInstance)
        ? Optional.of(parts.stream().map(ScalarNode.class::cast).toList())
        : Optional.empty();
  }

  private static boolean needsQuotes(ScalarNode scalar) {
    boolean notText =
        !scalar.getTag().equals(Tag.STR)
            || (scalar.isPlain() && WHOLE_NUMBER.matcher(scalar.getValue()).matches());
    return notText && !STABLE_NUMBER.matcher(scalar.getValue()).matches();
  }

  private static @Nullable Node parse(Path file) {
    try {
      return new Yaml().compose(new StringReader(text(file)));
    } catch (MarkedYAMLException e) {
      // The parser notices a quote that is not closed only later, so name where it began too.
      String context =
          e.getContextMark() == null
              ? ""
              : " (%s that begins at line %d)"
                  .formatted(e.getContext(), e.getContextMark().getLine() + 1);
      throw new Problem(
          "%s is not valid YAML at line %d: %s%s"
              .formatted(file, e.getProblemMark().getLine() + 1, e.getProblem(), context));
    } catch (YAMLException e) {
      throw new Problem(file + " is not valid YAML: " + e.getMessage());
    }
  }

  private static String text(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_KILOBYTES * 1024 + 1);
      if (bytes.length > MAX_KILOBYTES * 1024) {
        throw new Problem(
            file + " is over " + MAX_KILOBYTES + " KB: check that it is the right file");
      }
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new Problem(file + " is not UTF-8 text: save it again as UTF-8");
    } catch (IOException e) {
      throw Problem.cannotRead(file, e);
    }
  }
}
