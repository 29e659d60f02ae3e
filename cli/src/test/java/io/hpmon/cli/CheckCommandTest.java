package io.hpmon.cli;

import static io.hpmon.cli.AwsCliSamples.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckCommandTest {
  private static final String TOMORROW = "'2027-03-02T03:30:00-08:00'";
  private static final String EXPIRING = "reservation.expiring firing";

  @TempDir private Path folder;

  private Path save(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static CommandResult check(Path... from) {
    return CommandResult.of(
        Stream.concat(
                Stream.of("check", "--output", "json", "--at", AwsCliSamples.AT, "--from"),
                Stream.of(from))
            .toArray());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        TOMORROW,
        "'2027-03-02T11:30:00Z'",
        "'2027-03-02 11:30:00.000000+00:00'",
        "'2027-03-02T12:30:00+0100'",
        "1803987000",
        "1803987000.0",
        "1.803987E9",
        "'1803987000'",
        "1803987000000"
      })
  void timesAreReadInEveryFormThatTheAwsCliPrints(String end) throws IOException {
    CommandResult run = check(save("plans.json", AwsCliSamples.plans(end)));
    assertThat(run.code()).isEqualTo(1);
    assertThat(Json.parse(run.out()).children("blocks").get(0).text("reclaimTime"))
        .isEqualTo("2027-03-02T10:30:00Z");
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8,true",
    "UTF-8,false",
    "UTF-16LE,true",
    "UTF-16LE,false",
    "UTF-16BE,true",
    "UTF-16BE,false"
  })
  void anyEncodingAndLineEndingGivesTheSameResult(String encoding, boolean mark)
      throws IOException {
    String text =
        AwsCliSamples.POLICY
            .replace("}", ", \"FailureReason\": \"déjà vu\"}")
            .replace("\n", "\r\n");
    CommandResult run =
        check(
            Files.write(
                folder.resolve("policy.txt"),
                ((mark ? "\uFEFF" : "") + text).getBytes(Charset.forName(encoding))));
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.out()).contains("déjà vu");
  }

  @Test
  void listAndDescribeFilesMixInAnyOrderAndOtherFilesAreSkippedWithANote() throws IOException {
    save(
        "a-describe.json",
        AwsCliSamples.POLICY.replace(
            "}", ", \"FailureReason\": \"no add-on\", \"ClusterSchedulerConfigVersion\": 2.0}"));
    save(
        "b-lists.JSON",
        "{\"ClusterSchedulerConfigSummaries\": ["
            + AwsCliSamples.POLICY
            + "]}\n"
            + AwsCliSamples.plans(TOMORROW).replace("111122223333", "999988887777"));
    save(
        "c-cluster.json",
        json(
            "[{'ClusterArn': '"
                + AwsCliSamples.ARN
                + "cluster/c1', 'ClusterName': 'prod', 'ClusterStatus': 'InService',"
                + " 'InstanceGroups': [{'InstanceGroupName': 'gpu', 'CurrentCount': 16,"
                + " 'TrainingPlanArn':"
                + " 'arn:aws:sagemaker:us-west-2:999988887777:training-plan/llm'}]}]"));
    save("notes.md", "hello");
    Files.write(folder.resolve("logo.ico"), new byte[] {0, 0, 1, 0, 1});
    CommandResult run = check(folder);
    assertThat(run.alerts()).containsExactlyInAnyOrder("scheduler-config.failed firing", EXPIRING);
    assertThat(run.out()).contains("no add-on", "Cluster prod, group gpu loses 16 instances");
    assertThat(run.err().lines()).hasSize(2).allMatch(line -> line.startsWith("Skipped"));
  }

  @Test
  void whatWasNotSavedIsUnknownNotAbsent() throws IOException {
    Path plan =
        save(
            "plan.json",
            AwsCliSamples.plan(
                AwsCliSamples.block(
                    "b1", "Scheduled", "'2027-03-01T20:00:00Z'", "'2027-04-01T11:30:00Z'")));
    Path named =
        save(
            "named.json",
            json(
                "{'ClusterSummaries': [{'ClusterArn': '"
                    + AwsCliSamples.ARN
                    + "cluster/c1', 'ClusterStatus': 'InService'}]}"));
    for (CommandResult run : List.of(check(plan), check(plan, named))) {
      assertThat(run.alerts()).containsExactly("reservation.starting notice");
      assertThat(run.code()).isZero();
    }
    assertThat(check(plan, save("none.json", json("{'ClusterSummaries': []}"))).alerts())
        .contains("plan.unattached notice");
  }

  @Test
  void aPartialListingIsAnErrorUnlessAnAlertIsCritical() throws IOException {
    Path part =
        save(
            "part.json",
            AwsCliSamples.plans("'2027-09-01T11:30:00Z'")
                .replace("]}\n", "], \"NextToken\": \"more\"}"));
    check(part).assertFailedWith("part.json has a NextToken");
    assertThat(check(part, save("rest.json", json("{'TrainingPlanSummaries': []}"))).code())
        .isZero();
    assertThat(check(part, save("policy.json", AwsCliSamples.POLICY)).code()).isEqualTo(2);
  }

  static Stream<String[]> badFiles() {
    return Stream.of(
        new String[] {"", "is empty"},
        new String[] {"-----------------------\n|  ListTrainingPlans  |", "table output"},
        new String[] {"TRAININGPLANSUMMARIES\t2\tUSD", "text output"},
        new String[] {"TrainingPlanSummaries:\n- Status: Active", "YAML"},
        new String[] {
          "\nAn error occurred (ExpiredTokenException) when calling", "ExpiredTokenException"
        },
        new String[] {AwsCliSamples.plans(TOMORROW).substring(0, 200), "not valid JSON at line"},
        new String[] {"[".repeat(33), "nested more than 32"},
        new String[] {"{\"Buckets\": []}", "has no clusters"},
        new String[] {AwsCliSamples.POLICY + "{\"Buckets\": []}", "part of it"},
        new String[] {
          json("{'TrainingPlanSummaries': [{'Status': 'Active'}]}"), "TrainingPlanArn is missing"
        },
        new String[] {AwsCliSamples.plans("'2027-03-02T11:30:00'"), "no time zone"},
        new String[] {AwsCliSamples.plans("'03/02/2027'"), "EndTime is '03/02/2027'"},
        new String[] {
          AwsCliSamples.plans(TOMORROW).replace("16", "\"n/a\""), "TotalInstanceCount is 'n/a'"
        });
  }

  @ParameterizedTest
  @MethodSource("badFiles")
  void aBadFileIsNamedWithTheCause(String text, String cause) throws IOException {
    check(save("bad.json", text)).assertFailedWith("bad.json", cause);
  }

  @Test
  void aMissingOrTooLargeFileIsNamedWithTheCause() throws IOException {
    check(folder.resolve("nothing.json")).assertFailedWith("no such file");
    check(folder).assertFailedWith("has no clusters");
    check(Files.write(folder.resolve("huge.json"), new byte[21 * 1024 * 1024]))
        .assertFailedWith("over 20 MB");
  }

  @Test
  void aMistakeInTheCommandLineExitsWithTheErrorCode() throws IOException {
    Path plans = save("plans.json", AwsCliSamples.plans(TOMORROW));
    CommandResult.of("check", "--form", plans).assertFailedWith("--form", "hpmon check --help");
    CommandResult.of("check", "--from", plans, "--at", "tomorrow").assertFailedWith("tomorrow");
    CommandResult.of("check", "--from", plans, "--parameter", "TimeZone=Atlantis")
        .assertFailedWith("TimeZone", "Atlantis");
    CommandResult.of("check", "--from", plans, "--parameter", "Colour=red")
        .assertFailedWith("Colour");
    CommandResult.of().assertFailedWith("subcommand");
  }

  @Test
  void textIsAlignedColouredOnlyOnRequestAndFreeOfInjectedEscapeCodes() throws IOException {
    Object[] arguments = {
      "check",
      "--at",
      AwsCliSamples.AT,
      "--from",
      save("policy.json", AwsCliSamples.POLICY.replace("research", "re\\u001b[2J\\u009bsearch"))
    };
    List<String> lines = CommandResult.of(false, arguments).out().lines().toList();
    assertThat(lines).allMatch(line -> line.matches("[ -~]*"));
    assertThat(lines.get(1).indexOf("STATUS")).isEqualTo(lines.get(2).indexOf("UpdateFailed"));
    assertThat(CommandResult.of(true, arguments).out())
        .contains("\033[1;31mUpdateFailed\033[0m")
        .doesNotContain("\033[2J");
    assertThat(check(folder).out()).matches("[ -~\\s]*");
  }

  @Test
  void aSavedCapacityReservationCountsDownWithItsUsage(@TempDir Path saved) throws IOException {
    String reservation =
        "{'SMCapacityReservationArn': '"
            + AwsCliSamples.ARN
            + "sm-capacity-reservation/smcr-1', 'SMCapacityReservationId': 'smcr-1', 'Status':"
            + " 'Active', 'InstanceType': 'ml.p5.48xlarge', 'TotalInstanceCount': 8, 'StartTime':"
            + " '2027-01-01T00:00:00+00:00', 'EndTime': '2027-03-01T09:30:00+00:00'}";
    Files.writeString(
        saved.resolve("one.json"),
        AwsCliSamples.json("{'CapacityReservation': " + reservation + "}"));
    assertThat(CommandResult.of("check", "--from", saved, "--at", AwsCliSamples.AT).code())
        .isEqualTo(2);
    Files.writeString(
        saved.resolve("one.json"),
        AwsCliSamples.json("{'CapacityReservationSummaries': [" + reservation + "]}"));
    Files.writeString(
        saved.resolve("usage.json"),
        AwsCliSamples.json(
            "{'SMCapacityReservationId': 'smcr-1', 'TotalInstanceCount': 8,"
                + " 'AvailableInstanceCount': 8}"));
    CommandResult unused = CommandResult.of("check", "--from", saved, "--at", AwsCliSamples.AT);
    assertThat(unused.code()).isEqualTo(1);
    assertThat(unused.out())
        .contains("Capacity Reservation smcr-1 of 64 H100 GPUs ends in 30m", "No work is affected");
  }

  @Test
  void anInvalidUtf8ByteIsReplacedAndTheRestIsRead() throws IOException {
    String text = AwsCliSamples.POLICY.replace("}", ", \"FailureReason\": \"déjà vu ~ 日本\"}");
    byte[] damaged = text.getBytes(UTF_8);
    damaged[new String(damaged, StandardCharsets.ISO_8859_1).indexOf('~')] = (byte) 0xE9;
    assertThat(check(Files.write(folder.resolve("a.json"), damaged)).out())
        .contains("déjà vu \uFFFD 日本");

    CommandResult windows =
        check(
            Files.write(folder.resolve("b.json"), text.getBytes(Charset.forName("windows-1252"))));
    assertThat(windows.code()).isEqualTo(2);
    assertThat(windows.out()).contains("d\uFFFDj\uFFFD vu");
  }

  @Test
  void theJsonHasCountsAsNumbersAsWellAsText() throws IOException {
    String quota =
        json(
            "{'ComputeQuotaArn': '"
                + AwsCliSamples.ARN
                + "compute-quota/q1', 'ComputeQuotaId': 'q1', 'Name': 'vision', 'Status':"
                + " 'Created', 'ComputeQuotaConfig': {'ComputeQuotaResources': [{'InstanceType':"
                + " 'ml.p5.48xlarge', 'Accelerators': 4}, {'InstanceType': 'ml.g5.xlarge', 'Count':"
                + " 10}]}}");
    Document out = Json.parse(check(save("all.json", AwsCliSamples.plans(TOMORROW) + quota)).out());

    assertThat(out.children("blocks").get(0).fields())
        .containsEntry("instances", "16 x ml.p5.48xlarge")
        .containsEntry("instanceCount", 16)
        .containsEntry("acceleratorCount", 128);
    assertThat(
            Json.write(out.children("policiesAndQuotas").get(0).child("instanceCounts").fields()))
        .isEqualTo("{\"ml.g5.xlarge\":10,\"ml.p5.48xlarge\":0.5}");
  }

  @Test
  void anAlertFromSavedOutputSaysThatOffersNeedALiveAccount() throws IOException {
    assertThat(check(save("plans.json", AwsCliSamples.plans(TOMORROW))).out())
        .contains("Could not look up extension offers: that takes a live account");
  }
}
