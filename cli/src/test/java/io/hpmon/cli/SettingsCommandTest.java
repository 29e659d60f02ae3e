package io.hpmon.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsCommandTest {
  @TempDir private Path folder;

  private CommandResult check(String yaml) throws IOException {
    return CommandResult.of(
        "settings",
        "check",
        Files.writeString(folder.resolve("settings.yaml"), yaml),
        "--output",
        "json");
  }

  private static List<String> problems(CommandResult result) {
    return Json.parse(result.out()).children("problems").stream()
        .map(problem -> problem.fields().get("line") + ": " + problem.text("message"))
        .toList();
  }

  @Test
  void theFileOfDefaultsIsValidAndQuotesEveryValue() throws IOException {
    String yaml = CommandResult.of("settings", "--defaults", "--output", "yaml").out();
    assertThat(yaml.lines().filter(line -> !line.isEmpty() && !line.startsWith("#")))
        .contains("DigestSchedule: \"cron(0 7 * * ? *)\"", "PollMinutes: \"1\"", "Regions: \"\"")
        .allMatch(line -> line.matches("\\w+: \".*\""));
    CommandResult result = check(yaml);
    assertThat(result.code()).isZero();
    assertThat(result.err()).isEmpty();
  }

  @Test
  void everyProblemIsListedWithItsLine() throws IOException {
    CommandResult result =
        check("RouteSecretArn: \"\"\n# fine\nIdleAfter: \"soon\"\nIdleAfter: \"2h\"\n");
    assertThat(result.code()).isEqualTo(3);
    assertThat(problems(result))
        .satisfiesExactly(
            one ->
                assertThat(one).startsWith("1: ").contains("RouteSecretArn,", "is RoutesSecretArn"),
            one -> assertThat(one).startsWith("3: IdleAfter is 'soon', but it must be a duration"),
            one -> assertThat(one).startsWith("4: IdleAfter is already set on line 3"));
    assertThat(result.err()).contains("has 3 problems");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "TableDeletionProtection: true|Write TableDeletionProtection: \"true\"",
        "Triage: off|Write Triage: \"off\"",
        "Accounts: 011122223333|Write Accounts: \"011122223333\"",
        "Accounts: 011122223399|Write Accounts: \"011122223399\"",
        "Accounts: [111122223333, 011122223333]|Write Accounts: \"111122223333,011122223333\"",
        "IdleBelowPercent: 7.50|Write IdleBelowPercent: \"7.50\"",
        "Regions:|Regions has no value",
        "Regions: null|Regions has no value",
        "ExpiryWarnings: \"7d,\"|which ends in a comma",
        "Regions: {a: b}|Regions must be one value",
        "regions: \"\"|The nearest name is Regions",
        "$include: file://base.yaml|cannot check the files",
        "EmailSeverity: \"Critical\"|must be one of info, warning, critical",
        "OutagePercent: \"101\"|must be a number from 0 to 100",
        "IdleCostPage: \"8,000\"|must be a number of 0 or more",
        "HistoryDays: \"1.5\"|must be a whole number",
        "TimeZone: \"Europe/Bonn\"|TimeZone is 'Europe/Bonn': it must be a time zone",
        "GpuIdleAfter: \"5w\"|30d at most",
        "DigestSchedule: \"0 7 * * *\"|must be like cron",
        "SlackChannelId: \"C1\"|Slack needs both",
        "SubnetIds: \"subnet-1\"|SecurityGroupIds",
        "TeamsTenantId: \"00000000-0000-0000-0000-000000000000\"|TeamsChannelId"
      })
  void aMistakeIsOneProblemThatNamesIt(String line, String message) throws IOException {
    CommandResult result = check(line);
    assertThat(problems(result)).singleElement().asString().contains(message);
    assertThat(result.code()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "PollMinutes: 2",
        "IdleBelowPercent: 7.5",
        "Accounts: 111122223333",
        "ExpiryWarnings: 1w, 3d, 1h30m",
        "DigestSchedule: cron(0 9 * * ? *)  # nine o'clock",
        "Regions:\n  - us-east-1\n  - eu-north-1",
        "\uFEFF---\r\nTriage: 'off'\r\n",
        "{\"SlackWorkspaceId\": \"T1\", \"SlackChannelId\": \"C1\"}"
      })
  void whatSamPassesOnUnchangedIsValid(String yaml) throws IOException {
    CommandResult result = check(yaml);
    assertThat(problems(result)).isEmpty();
    assertThat(result.code()).isZero();
  }

  @Test
  void aValueThatIsValidButDoubtfulIsAWarning() throws IOException {
    CommandResult result = check("RenewalWarning: \"3M\"");
    assertThat(result.code()).isZero();
    assertThat(result.err()).contains("3M in RenewalWarning is read as minutes");
  }

  @Test
  void asManyAccountsAsFitAreValidAndLongerValuesAreProblems() throws IOException {
    assertThat(check("Accounts: \"" + "111122223333,".repeat(250) + "111122223333\"").code())
        .isZero();
    assertThat(problems(check("Accounts: \"" + "111122223333,".repeat(400) + "\"")))
        .singleElement()
        .asString()
        .endsWith("must be 4,096 bytes at most.");
    assertThat(problems(check("Regions: \"" + "a-".repeat(2000) + "\""))).hasSize(1);
  }

  @Test
  void aFileThatCannotBeUsedIsRefusedWithTheCause() throws IOException {
    check("# nothing\n").assertFailedWith("has no settings");
    check("IdleAfter=2h").assertFailedWith("one parameter on each line");
    check("IdleAfter: \"2h\nTriage: on\n").assertFailedWith("not valid YAML", "begins at line 1");
    check("A: b\n---\nC: d\n").assertFailedWith("not valid YAML at line 2");
    check("[".repeat(5000)).assertFailedWith("not valid YAML");
    check("#".repeat(70_000)).assertFailedWith("over 64 KB");
    Path wide = Files.writeString(folder.resolve("wide.yaml"), "Triage: \"on\"", UTF_16);
    CommandResult.of("settings", "check", wide).assertFailedWith("save it again as UTF-8");
    CommandResult.of("settings", "check", folder.resolve("none.yaml"))
        .assertFailedWith("no such file");
  }

  @Test
  void textFromTheFileStaysTextInTheTerminal() throws IOException {
    Path file = Files.writeString(folder.resolve("settings.yaml"), "\"\\e[31mX\\nY\": \"\"");
    assertThat(CommandResult.of("settings", "check", file).out())
        .hasLineCount(1)
        .doesNotContain("\033");
  }
}
