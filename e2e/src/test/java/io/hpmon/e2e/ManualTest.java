package io.hpmon.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.Hpmon;
import io.hpmon.cli.source.DemoAccount;
import io.hpmon.cli.source.EmbeddedMonitor;
import io.hpmon.lambda.Settings;
import io.hpmon.model.AlertType;
import io.hpmon.testing.FakeTime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** Checks that the manual agrees with the template and the code. */
class ManualTest {
  private static String read(String page) throws IOException {
    return Files.readString(Template.ROOT.resolve(page));
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> files = Files.walk(Template.ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(Template.ROOT.resolve("README.md")), files)
          .filter(file -> file.toString().endsWith(".md"))
          .toList();
    }
  }

  /** The page without its blocks of code. */
  private static String prose(Path page) throws IOException {
    return Files.readString(page).replaceAll("(?s)```.*?```", "");
  }

  private static List<String> anchors(Path page) throws IOException {
    return prose(page)
        .lines()
        .filter(line -> line.startsWith("#"))
        .map(line -> anchor(line.replaceFirst("#+ ", "")))
        .toList();
  }

  /** The id that GitHub gives to a heading. */
  private static String anchor(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
  }

  /** The first two cells of each table row whose first cell is code that matches the pattern. */
  private static Map<String, String> rows(String page, String name) throws IOException {
    return Pattern.compile("(?m)^\\| `(" + name + ")` \\| ([^|]*) \\|")
        .matcher(read(page))
        .results()
        .collect(Collectors.toMap(row -> row.group(1), row -> row.group(2)));
  }

  @Test
  void everyParameterIsListedWithItsDefaultAndEveryOutputNamed() throws IOException {
    var expected = new HashMap<String, String>();
    Template.with(Map.of())
        .parameters
        .forEach((name, value) -> expected.put(name, value.isEmpty() ? "none" : "`" + value + "`"));
    assertThat(rows("docs/deploy.md", "[A-Z]\\w+")).isEqualTo(expected);
    assertThat(read("docs/deploy.md"))
        .contains(
            Template.with(Map.of("SlackWorkspaceId", "T1", "SlackChannelId", "C1"))
                .outputs()
                .keySet());
  }

  @Test
  void everyAlertTypeIsListedWithItsHighestSeverity() throws IOException {
    Map<String, String> listed = rows("docs/alerts.md", "[a-z-]+\\.[a-z-]+");
    assertThat(listed)
        .containsOnlyKeys(Stream.of(AlertType.values()).map(AlertType::label).toList());
    for (AlertType type : AlertType.values()) {
      assertThat(listed.get(type.label())).as(type.label()).endsWith(type.highest().label());
    }
  }

  @Test
  void everyAlertTypeHasARunbookThatTheIndexLinksTo() throws IOException {
    var runbooks = new HashMap<String, String>();
    for (Path page : pages()) {
      if (page.getParent().endsWith("runbooks")) {
        Pattern.compile("(?ms)^## `([^`]+)`$(.*?)(?=^## |\\z)")
            .matcher(Files.readString(page))
            .results()
            .forEach(found -> assertThat(runbooks.put(found.group(1), found.group(2))).isNull());
      }
    }
    assertThat(runbooks)
        .containsOnlyKeys(Stream.of(AlertType.values()).map(AlertType::label).toList());
    String index = read("docs/runbooks/README.md");
    runbooks.forEach(
        (type, text) -> {
          assertThat(Stream.of(text.split("(?m)^### ")).skip(1))
              .as(type)
              .allMatch(
                  section -> section.strip().lines().count() > 1, "has text below its heading")
              .map(section -> section.lines().findFirst().orElseThrow())
              .containsExactly("Meaning", "Impact", "Diagnosis", "Mitigation");
          assertThat(index).contains(".md#" + anchor(type) + ")");
        });
  }

  @Test
  void everyLinkLeadsToAFileAndAHeadingAndEveryPageIsLinked() throws IOException {
    var broken = new ArrayList<String>();
    var linked = new HashSet<Path>(List.of(Template.ROOT.resolve("README.md")));
    for (Path page : pages()) {
      for (MatchResult link :
          Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)")
              .matcher(prose(page))
              .results()
              .toList()) {
        Path target =
            link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1)).normalize();
        if (!target.equals(page)) {
          linked.add(target);
        }
        if (!Files.exists(target)
            || !(link.group(2).isEmpty() || anchors(target).contains(link.group(2)))) {
          broken.add(page.getFileName() + " " + link.group());
        }
      }
    }
    assertThat(broken).isEmpty();
    assertThat(linked).containsAll(pages());
  }

  @Test
  void theProseHasNoneOfTheWordsThatReadersDidNotUnderstand() throws IOException {
    for (Path page : pages()) {
      assertThat(prose(page).replaceAll("`[^`\\n]*`|]\\([^)]*\\)", "").lines())
          .as(page.toString())
          .noneMatch(
              Pattern.compile("(?i)\\b(scope|fleet|blind|mend|laps(e|ing)|seam)").asPredicate());
    }
  }

  @Test
  void everyAlarmIsExplained() throws IOException {
    assertThat(rows("docs/reliability.md", "\\w+Alarm"))
        .containsOnlyKeys(
            Template.with(Map.of("Regions", "us-east-1")).ofType("AWS::CloudWatch::Alarm"));
  }

  @Test
  void everyCommandIsListed() throws IOException {
    assertThat(rows("docs/cli.md", "[a-z][a-z-]*"))
        .containsOnlyKeys(
            Stream.of(Hpmon.class.getAnnotation(CommandLine.Command.class).subcommands())
                .map(command -> command.getAnnotation(CommandLine.Command.class).name())
                .toList());
  }

  @Test
  void theAlertInTheReadmeIsOneThatTheDemoSends() throws IOException {
    String readme = read("README.md");
    int start = readme.indexOf("Subject: ");
    var mails = new ArrayList<String>();
    new EmbeddedMonitor(new Settings(Map.of()), mails::add)
        .play(new DemoAccount(FakeTime.START), FakeTime.at("2d"));
    List<String> shown = readme.substring(start, readme.indexOf("```", start)).lines().toList();
    assertThat(mails).anySatisfy(mail -> assertThat(mail.lines()).containsSubsequence(shown));
  }
}
