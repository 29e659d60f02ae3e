package io.hpmon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The formats in which people save output. A file that is not understood must never give "all
 * clear".
 */
class SavedOutputFormatsTest {
  /** Reclaimed in 30 minutes, which is critical. */
  private static final String PLANS = AwsCliSamples.plans("'2027-03-01T10:30:00Z'");

  private static final String NO_CLUSTERS = "{\"ClusterSummaries\": []}";

  @TempDir private Path folder;

  private void save(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  private CommandResult check() {
    return CommandResult.of("check", "--at", AwsCliSamples.AT, "--from", folder);
  }

  static Stream<String> formats() {
    String powerShell =
        AwsCliSamples.plan(
                AwsCliSamples.block(
                    "b1",
                    "Active",
                    "'\\/Date(1801481400000)\\/'",
                    "{'value': '\\/Date(1803897000000)\\/', 'DisplayHint': 2}"))
            .replaceAll("(\"(Status|InstanceType)\"): (\"[^\"]+\")", "$1: {\"Value\": $3}")
            .replaceFirst(
                "\\{", "{\"StartTime\": \"/Date(-62135596800000)/\", \"StatusMessage\": null,");
    return Stream.of(
        "$ aws sagemaker list-training-plans\n" + PLANS + "$ ",
        "[me@host ~]$ aws sagemaker list-training-plans \\\r\n  --output json\r\n"
            + PLANS
            + "[me@host ~]$",
        "PS C:\\> Get-SMTrainingPlanList | ConvertTo-Json -Depth 10\n" + powerShell + "\nPS C:\\>",
        "aws sagemaker list-clusters\n"
            + NO_CLUSTERS
            + "\naws sagemaker list-training-plans\n"
            + PLANS,
        "Here is what we have:\n\n```json\n" + PLANS + "```\n\nThanks!",
        "```" + PLANS.strip() + "```",
        "```\n" + NO_CLUSTERS + "\n```\nand `" + PLANS.replace("\n", "") + "`",
        "[10:32:01] me@host:~$ aws sagemaker list-training-plans " + PLANS,
        "```\n" + NO_CLUSTERS + "\n```\nAnd outside the fence:\n" + PLANS,
        "{\"value\": [" + powerShell + "], \"Count\": 1}",
        PLANS.replace("[{\"ReservedCapacityArn", "{\"ReservedCapacityArn").replace("}]}]}", "}}]}"),
        Pattern.compile("\"(\\w)(\\w+\":)")
            .matcher(PLANS)
            .replaceAll(key -> "\"" + key.group(1).toLowerCase(Locale.ROOT) + key.group(2)));
  }

  @ParameterizedTest
  @MethodSource("formats")
  void eachFormatGivesTheSameAlertWhateverTheFileIsCalled(String text) throws IOException {
    save("plans.txt", text);

    assertThat(check())
        .satisfies(
            run ->
                assertThat(run.out())
                    .as(run.err())
                    .contains("128 H100 GPUs of plan llm are reclaimed in 30m"))
        .extracting(CommandResult::code, CommandResult::err)
        .containsExactly(2, "");
  }

  static Stream<String[]> notUnderstood() {
    return Stream.of(
        new String[] {"plans.json", "[{\"Name\": \"llm\"}]", "has no clusters"},
        new String[] {"plans.json", "", "is empty"},
        new String[] {"plans.json", "$ aws sagemaker list-training-plans\n", "holds no output"},
        new String[] {
          "plans.json", "# Plans\n" + PLANS.substring(0, 200), "not valid JSON at line 5"
        },
        new String[] {"plans.json", NO_CLUSTERS + "\nTRAININGPLANSUMMARIES\t2", "at line 2"},
        new String[] {
          "plans.json",
          "```\n" + NO_CLUSTERS + "\n```\nAn error occurred (ExpiredToken)",
          "ExpiredToken"
        },
        new String[] {
          "plans.json", "{\"TrainingPlanSummaries\": [\"@{Status=Active}\"]}", "-Depth 10"
        },
        new String[] {
          "plans.json",
          AwsCliSamples.plan("'Amazon.SageMaker.Model.ReservedCapacitySummary'"),
          "-Depth 10"
        },
        new String[] {"plans.json", AwsCliSamples.plan().replace("[]", "\" \""), "-Depth 10"},
        new String[] {"plans.json", AwsCliSamples.plan(), "without any EndTime"},
        new String[] {"plans.md", "```\n" + NO_CLUSTERS + "\n```\nTrainingPlanSummaries:", "YAML"},
        new String[] {
          "plans.md", NO_CLUSTERS + "\n" + PLANS.replaceAll("(?m)^", "> "), "not valid JSON"
        },
        new String[] {"plans.json", "Here it is:\n" + PLANS, "at line 1 (Here it is:)"},
        new String[] {
          "plans.json",
          "$ aws sagemaker list-clusters\n"
              + NO_CLUSTERS
              + "\n$ aws sagemaker list-training-plans\n",
          "holds no output"
        },
        new String[] {"plans.txt", "An error occurred (AccessDeniedException)", "AccessDenied"},
        new String[] {
          "quotas.json",
          AwsCliSamples.json(
              "{'ComputeQuotaSummaries': [{'ComputeQuotaArn': '"
                  + AwsCliSamples.ARN
                  + "compute-quota/q'}]}"),
          "without any Status"
        },
        new String[] {
          "usage.json",
          AwsCliSamples.json("{'SMCapacityReservationId': 'smcr-1', 'AvailableInstanceCount': 8}"),
          "only its usage"
        },
        new String[] {"plans.txt", "TrainingPlanArn : arn:aws:sagemaker", "ConvertTo-Json"},
        new String[] {"plans.yaml", "TrainingPlanSummaries:\n- Status: Active", "YAML"});
  }

  @ParameterizedTest
  @MethodSource("notUnderstood")
  void anUnreadableFileInAFolderIsAnErrorUnlessAnAlertIsCritical(
      String name, String text, String cause) throws IOException {
    save("clusters.json", NO_CLUSTERS);
    save(name, text);
    check().assertFailedWith(cause);
    assertThat(check().out()).doesNotContain("Nothing needs action.");

    save("policy.json", AwsCliSamples.POLICY);
    assertThat(check().code()).isEqualTo(2);
  }

  @Test
  void everyUnreadFileIsNamedAndLinksAreFollowed(@TempDir Path elsewhere) throws IOException {
    save("a.json", "{");
    Files.createSymbolicLink(folder.resolve("b.json"), elsewhere.resolve("missing"));
    assertThat(check().err()).contains("a.json is not valid JSON", "b.json: no such file");

    Files.writeString(elsewhere.resolve("plans.json"), PLANS);
    Files.createSymbolicLink(folder.resolve("more"), elsewhere);
    assertThat(check().code()).isEqualTo(2);
  }

  @Test
  void aCompleteListingCountsOnlyForItsOwnRegion() throws IOException {
    String starting =
        "{\"TrainingPlanSummaries\": ["
            + AwsCliSamples.plan(
                AwsCliSamples.block(
                    "b1", "Scheduled", "'2027-03-01T20:00:00Z'", "'2027-09-01T11:30:00Z'"))
            + "]}";
    String clusters =
        AwsCliSamples.json(
            "{'ClusterSummaries': [{'ClusterArn': '"
                + AwsCliSamples.ARN
                + "cluster/c1', 'ClusterStatus': 'InService', 'InstanceGroups': []}]}");
    save("west.json", starting);
    save("east.json", clusters.replace("us-west-2", "us-east-1"));
    assertThat(check().code()).isZero();

    save("west.json", starting.replaceFirst("\\{", "{\"NextToken\": \"more\", "));
    save("east.json", starting.replace("us-west-2", "us-east-1"));
    check().assertFailedWith("west.json has a NextToken");
  }
}
