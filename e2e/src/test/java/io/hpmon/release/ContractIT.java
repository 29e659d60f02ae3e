package io.hpmon.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.e2e.Template;
import io.hpmon.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;

/** Today's product may add facts to the contract of a release, but may not remove any. */
class ContractIT {
  @EachRelease
  void everyReleasedFactStillHolds(Release release) throws IOException, InterruptedException {
    Set<String> today = Contract.facts(release.scenario());
    Path observed = Files.write(Path.of("target/contract-" + release + ".txt"), today);
    assertThat(Release.missing(release.contract(), today))
        .as("released facts that are not in %s", observed)
        .isEmpty();
  }

  @EachRelease
  void aChangedDefaultAndARenamedLogicalIdAreReported(Release release, @TempDir Path folder)
      throws IOException {
    Path planted =
        Files.writeString(
            folder.resolve("template.yaml"),
            Files.readString(Template.ROOT.resolve("template.yaml"))
                .replace("Default: 400", "Default: 40")
                .replace("StateTable", "Table"));
    var template = new Template(planted.toString(), TemplateFacts.EVERY_CONDITION_ON);
    assertThat(Release.missing(release.contract(), TemplateFacts.of("template.yaml", template)))
        .contains(
            "template.yaml parameter HistoryDays default '400'",
            "template.yaml resource StateTable AWS::DynamoDB::Table")
        .doesNotContain("template.yaml parameter HistoryDays type Number");
  }

  @EachRelease
  void aKeyOfAnotherTypeIsReported(Release release) throws IOException {
    var planted = Json.parse("{\"id\": \"a\", \"sent\": \"no\", \"added\": 1}").fields();
    assertThat(
            Release.missing(release.contract(), JsonPaths.of("json test-alert", planted).toList()))
        .contains("json test-alert .sent boolean")
        .doesNotContain("json test-alert .id string");
  }
}
