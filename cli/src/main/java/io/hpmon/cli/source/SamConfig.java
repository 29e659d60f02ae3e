package io.hpmon.cli.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import io.hpmon.Internal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code sam deploy} takes from samconfig.toml, so that hpmon looks where it deployed. */
@Internal
public final class SamConfig {
  static final SamConfig NONE = new SamConfig(null);

  /** Read only for a setting that no flag gives, so that a fault in it stops no other command. */
  private final @Nullable Path file;

  SamConfig(@Nullable Path file) {
    this.file = file;
  }

  /** The working folder's, or else that of the checkout which bin/hpmon runs from. */
  public static SamConfig find() {
    return Stream.of("", System.getProperty("hpmon.home", ""))
        .map(folder -> Path.of(folder, "samconfig.toml"))
        .filter(Files::isRegularFile)
        .findFirst()
        .map(SamConfig::new)
        .orElse(NONE);
  }

  /** To end a list of places where a setting may be wrong. */
  String orFile() {
    return file == null ? "" : ", or " + file.toAbsolutePath();
  }

  public Optional<String> stackName() {
    return text("stack_name");
  }

  Optional<String> region() {
    return text("region");
  }

  Optional<String> profile() {
    return text("profile");
  }

  boolean pinsParametersOf(String stack) {
    try {
      return stackName().filter(stack::equals).isPresent()
          && values("parameter_overrides").findAny().isPresent();
    } catch (Problem unreadable) {
      // sam deploy refuses it too.
      return false;
    }
  }

  private Optional<String> text(String key) {
    return values(key).map(JsonNode::asText).filter(text -> !text.isBlank()).findFirst();
  }

  private Stream<JsonNode> values(String key) {
    JsonNode environment = file == null ? MissingNode.getInstance() : parse(file).path("default");
    return Stream.of("deploy", "global")
        .map(command -> environment.path(command).path("parameters").get(key))
        .filter(Objects::nonNull);
  }

  private static JsonNode parse(Path file) {
    try {
      return new TomlMapper().readTree(SavedFile.text(file));
    } catch (JsonProcessingException e) {
      throw new Problem(
          file
              + " is not valid TOML"
              + (e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr())
              + ": "
              + e.getOriginalMessage());
    }
  }
}
