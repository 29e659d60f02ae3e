package io.hpmon.cli.source;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import io.hpmon.Internal;
import io.hpmon.cli.source.saved.SavedFile;
import io.hpmon.model.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code sam deploy} takes from samconfig.toml, so that hpmon looks where it deployed. */
@Internal
public final class SamConfig {
  public static final String DEFAULT_STACK = "hyperpod-monitor";
  private static final String DEFAULT_ENVIRONMENT = "default";

  static final SamConfig NONE = new SamConfig(null, DEFAULT_ENVIRONMENT, false);

  /** One environment of the file. As in SAM, it inherits nothing from the default environment. */
  record Environment(String name, JsonNode tables) {
    Optional<JsonNode> value(String key) {
      return Stream.of("deploy", "global")
          .map(command -> tables.path(command).path("parameters").get(key))
          .filter(Objects::nonNull)
          .filter(value -> !value.isTextual() || !value.asText().isBlank())
          .findFirst();
    }

    Optional<String> text(String key) {
      return value(key).map(JsonNode::asText);
    }
  }

  /**
   * The file is parsed only when a setting is needed, so a broken file does not stop a command that
   * was given every setting as a flag.
   */
  private final @Nullable Path file;

  private final String environmentName;
  private final boolean namedByUser;

  private SamConfig(@Nullable Path file, String environmentName, boolean namedByUser) {
    this.file = file;
    this.environmentName = environmentName;
    this.namedByUser = namedByUser;
  }

  /** Unless a file is given, looks in the working folder, and then in the folder of hpmon. */
  public static SamConfig find(@Nullable Path givenFile, @Nullable String givenEnvironment) {
    Path file =
        givenFile != null
            ? givenFile
            : Stream.of("", System.getProperty("hpmon.home", ""))
                .map(folder -> Path.of(folder, "samconfig.toml"))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElse(null);
    return new SamConfig(
        file,
        requireNonNullElse(givenEnvironment, DEFAULT_ENVIRONMENT),
        givenFile != null || givenEnvironment != null);
  }

  /** Whether a flag named the file or the environment. Their values then count as flags do. */
  public boolean namedByUser() {
    return namedByUser;
  }

  /** Text such as ", or /app/samconfig.toml", to end an error message that lists what to check. */
  String asAlternativeToCheck() {
    return file == null ? "" : ", or " + file.toAbsolutePath();
  }

  /** Another environment never gets the default name, which would be that of another stack. */
  public String stackName() {
    Optional<String> name = environment().text("stack_name");
    if (name.isEmpty() && !environmentName.equals(DEFAULT_ENVIRONMENT)) {
      throw new Problem(
          "the environment %s of %s has no stack_name: add one, or give --stack"
              .formatted(environmentName, file));
    }
    return name.orElse(DEFAULT_STACK);
  }

  Optional<String> region() {
    return environment().text("region");
  }

  Optional<String> profile() {
    return environment().text("profile");
  }

  List<Environment> environments() {
    JsonNode root = file == null ? MissingNode.getInstance() : parse(file);
    return root.propertyStream()
        .filter(entry -> entry.getValue().isObject())
        .sorted(Map.Entry.comparingByKey())
        .map(entry -> new Environment(entry.getKey(), entry.getValue()))
        .toList();
  }

  private Environment environment() {
    List<Environment> all = environments();
    Optional<Environment> found =
        all.stream().filter(one -> one.name().equals(environmentName)).findFirst();
    if (found.isPresent() || environmentName.equals(DEFAULT_ENVIRONMENT)) {
      return found.orElse(new Environment(environmentName, MissingNode.getInstance()));
    }
    if (file == null) {
      throw new Problem(
          "--config-env %s needs a samconfig.toml, and this folder has none: give --config-file"
              .formatted(environmentName));
    }
    List<String> names = all.stream().map(Environment::name).toList();
    throw new Problem(
        "%s has no environment %s. It has %s."
            .formatted(file, environmentName, names.isEmpty() ? "none" : Words.list(names)));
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
