package io.hpmon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportCommandTest {
  @TempDir private Path folder;

  @Test
  void theReportHasEverySectionInOrderAndRefersToNothingOutside() {
    assertThat(CommandResult.of("report", "--demo", "--at", AwsCliSamples.AT).out())
        .containsSubsequence(
            "<h2>Reserved capacity",
            "class=\"gap\" x1",
            "<h2>Accelerators",
            "144 now",
            "16 from 3 Mar",
            "<h2>Use over",
            "% busy",
            "class=\"gpus\" d=",
            "<h2>Cost by cluster",
            "speech-lab",
            "<h2>Cost by team",
            "language",
            "<h2>Forecast",
            "if renewed",
            "<h2>Open conditions",
            "robotics-quota",
            "<h2>Use and idle",
            "178.79 USD",
            "<h2>Quotas compared with",
            "<h2>Recent changes")
        .doesNotContain("http:", "https:", "<script", "src=");
  }

  @Test
  void aTeamSeesItsOwnPlansQuotasAndCostAndWhatTheOtherQuotasPromise() {
    assertThat(
            CommandResult.of("report", "--demo", "--at", AwsCliSamples.AT, "--team", "vision")
                .out())
        .contains("for team vision", "vision-finetune", "<b>vision</b>", "robotics and vision")
        .doesNotContain(
            "llm-pretrain", "speech-lab", "robotics-quota", "<b>language</b>", "(idle)");
  }

  @Test
  void aClusterMayBeNamedByItsIdAlsoForTheCalendar() {
    for (String command : List.of("report", "calendar")) {
      assertThat(
              CommandResult.of(
                      command, "--demo", "--at", AwsCliSamples.AT, "--cluster", "p8w4n6c0z5de")
                  .out())
          .contains("speech-trainium", "speech-lab")
          .doesNotContain("vision", "llm-");
    }
  }

  @Test
  void aSelectionOfNothingFailsWithTheNamesThatThereAre() {
    CommandResult.of("report", "--demo", "--team", "vison")
        .assertFailedWith("nothing is known for team vison", "robotics and vision");
    CommandResult.of("calendar", "--demo", "--team", "vision", "--cluster", "speech-lab")
        .assertFailedWith("on cluster speech-lab", "prod and speech-lab");
  }

  @Test
  void noControlOrDirectionCharacterReachesTheReport() throws IOException {
    String hostile = "a\\u001b\\u202e\\u200f\\u0085z";
    Path plans =
        Files.writeString(
            folder.resolve("plans.json"),
            AwsCliSamples.plans("'2027-03-02T11:30:00Z'")
                .replace("\"llm\"", "\"" + hostile + "\"")
                .replace("ml.p5.48xlarge", hostile));

    assertThat(CommandResult.of("report", "--at", AwsCliSamples.AT, "--from", plans).out())
        .contains("a    z")
        .doesNotContainPattern("[\\x1b\\x85\\u202e\\u200f]");
  }
}
