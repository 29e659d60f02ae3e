package io.hpmon.cli.source;

import com.fasterxml.jackson.databind.JsonNode;
import io.hpmon.cli.source.Doctor.Check;
import io.hpmon.cli.source.Doctor.Verdict;
import io.hpmon.cli.source.SamConfig.Environment;
import io.hpmon.model.health.BadSetting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The doctor's checks of how a stack was deployed: its version, parameters and samconfig.toml. */
record SettingsChecks(DeployedStack stack) {
  List<Check> checks() {
    var checks = new ArrayList<>(List.of(version()));
    for (BadSetting bad : stack.badSettings()) {
      checks.add(new Check("Settings", Verdict.PROBLEM, bad.error() + ". The default is used."));
    }
    new TreeMap<>(stack.parameters())
        .forEach(
            (name, value) -> {
              CutList.problem(name, value)
                  .ifPresent(text -> checks.add(new Check("Settings", Verdict.PROBLEM, text)));
              MinutesNotes.forValue(name, value)
                  .forEach(text -> checks.add(new Check("Settings", Verdict.NOTE, text)));
            });
    samConfigNotes().forEach(note -> checks.add(new Check("samconfig.toml", Verdict.NOTE, note)));
    return checks;
  }

  private Check version() {
    return Version.mismatch(stack)
        .map(advice -> new Check("Version", Verdict.NOTE, advice))
        .orElse(
            new Check("Version", Verdict.OK, "The stack and hpmon are both " + Version.CURRENT));
  }

  private List<String> samConfigNotes() {
    List<Environment> all;
    try {
      all = stack.aws().samConfig().environments();
    } catch (Problem unreadable) {
      // sam deploy cannot read this file either, so nothing in it affects the stack.
      return List.of();
    }
    var notes = new ArrayList<String>();
    if (!all.isEmpty() && all.stream().noneMatch(this::deploysThisStack)) {
      notes.add(
          "No environment names this stack. If you deploy it with sam deploy --stack-name, give"
              + " --s3-prefix "
              + stack.name()
              + " too. Otherwise it shares its code in S3 with another stack, and sam delete of"
              + " either removes that code.");
    }
    for (Environment own : all) {
      if (!deploysThisStack(own)) {
        continue;
      }
      if (own.value("parameter_overrides").filter(value -> !namesOnlyFiles(value)).isPresent()) {
        notes.add(
            "Each sam deploy sends its parameter_overrides again, which undoes later changes."
                + " Delete that line: the stack keeps its values.");
      }
      all.stream()
          .filter(other -> shareCode(own, other))
          .map(
              other ->
                  ("The environments %s and %s upload their code to the same place in S3, so sam"
                          + " delete of one stack removes the code of both. Give each its own"
                          + " s3_prefix, and deploy both again.")
                      .formatted(own.name(), other.name()))
          .forEach(notes::add);
    }
    return notes;
  }

  private boolean deploysThisStack(Environment environment) {
    return environment.text("stack_name").equals(Optional.of(stack.name()))
        && region(environment).equals(stack.aws().region());
  }

  /** A settings file is meant to be sent with every deploy. */
  private static boolean namesOnlyFiles(JsonNode overrides) {
    return (overrides.isArray() ? overrides.valueStream() : Stream.of(overrides))
        .allMatch(value -> value.asText().matches("file://\\S+"));
  }

  /** SAM names a code object by its content, so only the bucket and the prefix keep two apart. */
  private boolean shareCode(Environment own, Environment other) {
    return other.text("stack_name").filter(name -> !name.equals(stack.name())).isPresent()
        && region(other).equals(region(own))
        && Stream.of("profile", "s3_bucket", "s3_prefix")
            .allMatch(key -> own.text(key).equals(other.text(key)));
  }

  private String region(Environment environment) {
    return environment.text("region").orElse(stack.aws().region());
  }
}
