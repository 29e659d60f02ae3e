package io.hpmon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.source.Times;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.Command;

class HpmonTest {
  private static CommandResult run(String line) {
    return CommandResult.of((Object[]) line.split(" "));
  }

  private static List<String> commands(String prefix, Class<?> parent) {
    var all = new ArrayList<String>();
    for (Class<?> command : parent.getAnnotation(Command.class).subcommands()) {
      String name = prefix + command.getAnnotation(Command.class).name();
      all.add(name);
      all.addAll(commands(name + " ", command));
    }
    return all;
  }

  @Test
  void shellCompletionKnowsTheCommands() {
    assertThat(run("generate-completion").out()).contains("complete -F", "test-alert", "--since");
  }

  @ParameterizedTest
  @CsvSource({
    "stauts, Did you mean status?",
    "Status, Did you mean status?",
    "test, Did you mean test-alert?",
    "silence ad, Did you mean add?",
    "help histroy, Did you mean history?",
    "status --stak=prod, Did you mean --stack?",
    "silence add --fro 1h --reason x, Did you mean --for?",
    "check --from . --parameter IdleAftr=1h, Did you mean IdleAfter?",
    "xyzzy, there is no command 'xyzzy'. See hpmon --help.",
    "status --output yaml, only hpmon settings has --output yaml"
  })
  void aMistypedWordSuggestsTheRightOne(String line, String message) {
    run(line).assertFailedWith(message);
  }

  @Test
  void helpShowsWhatTheOptionShowsInPlainWords() {
    assertThat(commands("", Hpmon.class))
        .contains("status", "silence add")
        .allSatisfy(
            command -> {
              CommandResult help = run("help " + command);
              assertThat(help.code()).isZero();
              assertThat(help.out())
                  .startsWith("Usage: hpmon " + command)
                  .isEqualTo(run(command + " --help").out())
                  .doesNotContainPattern("(?<![-\\w.])(scope|fleet|blind|mend|lapse|seam)");
            });
  }

  @Test
  void aMonthNeedsNoLeadingZero() {
    int year = YearMonth.now(ZoneOffset.UTC).getYear() - 1;
    assertThat(run("cost --demo --month " + year + "-2").out())
        .containsPattern("from \\w+ 1 Feb .* 1 Mar");
    run("cost --demo --month 2027-13").assertFailedWith("is not a month");
  }

  @Test
  void weeksAndCompoundsAreDurations() {
    Instant now = Instant.parse("2027-03-10T12:00:00Z");
    assertThat(Times.since("1w", now)).isEqualTo("2027-03-03T12:00:00Z");
    assertThat(Times.since("1h30m", now)).isEqualTo("2027-03-10T10:30:00Z");
    assertThat(run("cost --demo --since 1w2d").out()).startsWith("Cost from ");
  }

  @Test
  void aCapitalMIsReadAsMinutesAndTheCommandSaysSo() {
    assertThat(run("cost --demo --since 3M").err()).contains("3M in --since is read as minutes");
    assertThat(run("check --from none --parameter ExpiryWarnings=7d,3M").err())
        .contains("3M in --parameter is read as minutes");
    assertThat(run("check --from none --parameter ExpiryWarnings=7d,3m").err())
        .doesNotContain("minutes");
  }
}
