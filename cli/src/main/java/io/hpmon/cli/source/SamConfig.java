package io.hpmon.cli.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import io.hpmon.Internal;
import io.hpmon.cli.source.saved.SavedFile;
import java.io.IOException;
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

  /**
   * The file is parsed only when a setting is needed, so a broken file does not stop a command that
   * was given every setting as a flag.
   */
  private final @Nullable Path file;

  SamConfig(@Nullable Path file) {
    this.file = file;
  }

  /** Looks in the working folder, and then in the checkout that bin/hpmon runs from. */
  public static SamConfig find() {
    return Stream.of("", System.getProperty("hpmon.home", ""))
        .map(folder -> Path.of(folder, "samconfig.toml"))
        .filter(Files::isRegularFile)
        .findFirst()
        .map(SamConfig::new)
        .orElse(NONE);
  }

  /** Text such as ", or /app/samconfig.toml", to end an error message that lists what to check. */
  String asAlternativeToCheck() {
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

  boolean overridesParametersOf(String stack) {
    try {
      return stackName().filter(stack::equals).isPresent()
          && values("parameter_overrides").findAny().isPresent();
    } catch (Problem unreadable) {
      // sam deploy cannot read this file either, so it cannot override any parameter.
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
      String where = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
      throw new Problem(file + " is not valid TOML" + where + ": " + e.getOriginalMessage());
    } catch (IOException e) {
      throw Problem.cannotRead(file, e);
    }
  }
}
