package io.hpmon.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.e2e.Template;
import io.hpmon.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Today's product may add to the release's contract, and take nothing from it. */
class ContractIT {
  private static Set<String> today;

  @BeforeAll
  static void observe() throws IOException, InterruptedException {
    today = Contract.facts();
    Files.write(Path.of("target/contract.txt"), today);
  }

  @Test
  void everyReleasedFactStillHolds() throws IOException {
    assertThat(Released.missing(Released.CONTRACT, today))
        .as("released facts that are not in target/contract.txt")
        .isEmpty();
  }

  @Test
  void aChangedDefaultAndARenamedLogicalIdAreMissed(@TempDir Path folder) throws IOException {
    Path planted =
        Files.writeString(
            folder.resolve("template.yaml"),
            Files.readString(Template.ROOT.resolve("template.yaml"))
                .replace("Default: 400", "Default: 40")
                .replace("StateTable", "Table"));
    var template = new Template(planted.toString(), TemplateFacts.EVERY_CONDITION_ON);
    assertThat(missingWith("template.yaml ", TemplateFacts.of("template.yaml", template)))
        .contains(
            "template.yaml parameter HistoryDays default '400'",
            "template.yaml resource StateTable AWS::DynamoDB::Table")
        .doesNotContain("template.yaml parameter HistoryDays type Number");
  }

  @Test
  void aKeyOfAnotherTypeIsMissed() throws IOException {
    var planted = Json.parse("{\"id\": \"a\", \"sent\": \"no\", \"added\": 1}").fields();
    assertThat(missingWith("json test-alert ", JsonPaths.of("json test-alert", planted).toList()))
        .contains("json test-alert .sent boolean")
        .doesNotContain("json test-alert .id string");
  }

  /** What would be missing if the facts that start with {@code lead} were these. */
  private static List<String> missingWith(String lead, List<String> planted) throws IOException {
    var facts = new TreeSet<>(today);
    facts.removeIf(fact -> fact.startsWith(lead));
    facts.addAll(planted);
    return Released.missing(Released.CONTRACT, facts);
  }
}
