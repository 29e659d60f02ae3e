package io.hpmon.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.source.Version;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

/** The settings of a stack in moto: showing them, saving them, and the doctor's view of them. */
class SettingsIT {
  @TempDir private Path folder;

  private static HpmonRun hpmon(Deployment stack, String arguments) throws Exception {
    return HpmonRun.run(
        HpmonRun.signedIn(Map.of()), (arguments + " --stack " + stack.name).split(" "));
  }

  private static List<String> checks(HpmonRun doctor, String name) {
    return Json.parse(doctor.out()).children("checks").stream()
        .filter(check -> check.text("check").equals(name))
        .map(check -> check.text("result") + ": " + check.text("detail"))
        .toList();
  }

  @Test
  void theSettingsOfAStackGoToAFileThatChangesNothing() throws Exception {
    try (var stack =
        new Deployment(
            Map.of(
                "Accounts",
                "011122223333",
                "TableDeletionProtection",
                "true",
                "StartWarnings",
                ""))) {
      assertThat(stack.hpmon("settings").lines())
          .filteredOn(line -> line.matches(" +\\w+ \\* .*"))
          .map(line -> line.strip().replaceAll(" +", " "))
          .containsExactly(
              "StartWarnings * (empty) 24h,1h",
              "TableDeletionProtection * true false",
              "Accounts * 011122223333 (empty)");
      assertThat(
              Json.pretty(new Yaml().load(hpmon(stack, "settings --output json").ok()))
                  .replaceAll("\\s", ""))
          .contains(
              "{\"name\":\"Accounts\",\"value\":\"011122223333\",\"default\":\"\",\"changed\":true}");

      String yaml = hpmon(stack, "settings --output yaml").ok();
      assertThat(new Yaml().<Map<String, String>>load(yaml)).isEqualTo(stack.template.parameters);
      Path file = Files.writeString(folder.resolve("settings.yaml"), yaml);
      HpmonRun check = hpmon(stack, "settings check " + file);
      assertThat(check.ok()).containsSubsequence("What a deploy would change", "None.", "is valid");
      assertThat(check.err()).doesNotContain("Warning");
    }
  }

  @Test
  void aCheckAgainstAStackShowsWhatChangesAndWhatTheStackKeeps() throws Exception {
    try (var stack =
        new Deployment(
            Map.of(
                "Regions",
                "us-east-1",
                "IdleAfter",
                "4h",
                "SlackWorkspaceId",
                "T1",
                "SlackChannelId",
                "C1"))) {
      Path file =
          Files.writeString(
              folder.resolve("settings.yaml"),
              "Regions: \"\"\nSlackChannelId: \"C2\"\nStuckAfter: \"30m\"\n");
      Document check = Json.parse(hpmon(stack, "settings check --output json " + file).ok());

      assertThat(check.children("changes"))
          .map(change -> change.text("name") + " " + change.text("from") + " " + change.text("to"))
          .containsExactly("Regions us-east-1 null", "SlackChannelId C1 C2");
      assertThat(Json.write(check.fields().get("warnings")))
          .contains("IdleAfter is not in the file, so the stack keeps '4h'");
      assertThat(
              HpmonRun.run(
                      HpmonRun.signedIn(Map.of()),
                      "settings",
                      "--stack",
                      stack.name,
                      "check",
                      file.toString())
                  .ok())
          .containsPattern("Regions +us-east-1 +\\(empty\\)");
    }
  }

  @Test
  void theDoctorFindsAListThatWasCutAndAnotherVersion() throws Exception {
    try (var stack =
        new Deployment(
            Map.of("ExpiryWarnings", "7d,", "Regions", "us-east-1, ", "RenewalWarning", "3M"))) {
      HpmonRun doctor = hpmon(stack, "doctor --output json");
      assertThat(checks(doctor, "Settings"))
          .satisfiesExactly(
              one -> assertThat(one).startsWith("problem: ExpiryWarnings is '7d,'"),
              one -> assertThat(one).startsWith("problem: Regions is 'us-east-1, '"),
              one -> assertThat(one).startsWith("note: 3M in RenewalWarning is read as minutes"));
      assertThat(checks(doctor, "Version"))
          .containsExactly("ok: The stack and hpmon are both " + Version.CURRENT);

      Map<String, String> advice =
          Map.of("1.100.0", "Use the newer hpmon", "1.1.9", "Upgrade the stack");
      for (String version : advice.keySet()) {
        stack.replaceOutput("Version", version);
        assertThat(checks(hpmon(stack, "doctor --output json"), "Version"))
            .singleElement()
            .asString()
            .startsWith("note: The stack is version " + version + ", and hpmon is version ")
            .contains(advice.get(version));
      }
    }
  }

  @Test
  void theDoctorFindsStacksThatShareTheirCodeAndOverridesThatUndoChanges() throws Exception {
    try (var stack = new Deployment(Map.of())) {
      Path config = folder.resolve("samconfig.toml");
      String toml =
          """
          [default.deploy.parameters]
          stack_name = '%s'
          s3_prefix = 'monitor'
          parameter_overrides = '%s'
          [second.deploy.parameters]
          stack_name = 'second'
          s3_prefix = '%s'
          [elsewhere.deploy.parameters]
          stack_name = 'third'
          region = 'eu-north-1'
          s3_prefix = 'monitor'
          """;
      String doctor = "doctor --output json --config-file " + config;

      Files.writeString(config, toml.formatted(stack.name, "Regions=us-east-1", "monitor"));
      assertThat(checks(hpmon(stack, doctor), "samconfig.toml"))
          .satisfiesExactly(
              one -> assertThat(one).contains("sends its parameter_overrides again"),
              one ->
                  assertThat(one)
                      .contains("default and second upload their code to the same place"));

      Files.writeString(config, toml.formatted(stack.name, "file://settings.yaml", "second"));
      assertThat(checks(hpmon(stack, doctor), "samconfig.toml")).isEmpty();

      Files.writeString(config, toml.formatted("another", "file://settings.yaml", "second"));
      assertThat(checks(hpmon(stack, doctor), "samconfig.toml"))
          .singleElement()
          .asString()
          .contains("give --s3-prefix " + stack.name);
    }
  }
}
