package io.hpmon.cli;

import static io.hpmon.cli.Saved.json;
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

  private static Run check(Path... from) {
    return Run.of(
        Stream.concat(
                Stream.of("check", "--output", "json", "--at", Saved.AT, "--from"), Stream.of(from))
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
    Run run = check(save("plans.json", Saved.plans(end)));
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
        Saved.POLICY.replace("}", ", \"FailureReason\": \"déjà vu\"}").replace("\n", "\r\n");
    Run run =
        check(
            Files.write(
                folder.resolve("policy.txt"),
                ((mark ? "\uFEFF" : "") + text).getBytes(Charset.forName(encoding))));
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.out()).contains("déjà vu");
  }

  @Test
  void listAndDescribeFilesMixInAnyOrderAndOtherFilesInAFolderAreSkippedAloud() throws IOException {
    save(
        "a-describe.json",
        Saved.POLICY.replace(
            "}", ", \"FailureReason\": \"no add-on\", \"ClusterSchedulerConfigVersion\": 2.0}"));
    save(
        "b-lists.JSON",
        "{\"ClusterSchedulerConfigSummaries\": ["
            + Saved.POLICY
            + "]}\n"
            + Saved.plans(TOMORROW).replace("111122223333", "999988887777"));
    save(
        "c-cluster.json",
        json(
            "[{'ClusterArn': '"
                + Saved.ARN
                + "cluster/c1', 'ClusterName': 'prod', 'ClusterStatus': 'InService',"
                + " 'InstanceGroups': [{'InstanceGroupName': 'gpu', 'CurrentCount': 16,"
                + " 'TrainingPlanArn':"
                + " 'arn:aws:sagemaker:us-west-2:999988887777:training-plan/llm'}]}]"));
    save("notes.md", "hello");
    Files.write(folder.resolve("logo.ico"), new byte[] {0, 0, 1, 0, 1});
    Run run = check(folder);
    assertThat(run.alerts()).containsExactlyInAnyOrder("scheduler-config.failed firing", EXPIRING);
    assertThat(run.out()).contains("no add-on", "Cluster prod, group gpu loses 16 instances");
    assertThat(run.err().lines()).hasSize(2).allMatch(line -> line.startsWith("Skipped"));
  }

  @Test
  void whatWasNotSavedIsUnknownNotAbsent() throws IOException {
    Path plan =
        save(
            "plan.json",
            Saved.plan(
                Saved.block(
                    "b1", "Scheduled", "'2027-03-01T20:00:00Z'", "'2027-04-01T11:30:00Z'")));
    Path named =
        save(
            "named.json",
            json(
                "{'ClusterSummaries': [{'ClusterArn': '"
                    + Saved.ARN
                    + "cluster/c1', 'ClusterStatus': 'InService'}]}"));
    for (Run run : List.of(check(plan), check(plan, named))) {
      assertThat(run.alerts()).containsExactly("reservation.starting notice");
      assertThat(run.code()).isZero();
    }
    assertThat(check(plan, save("none.json", json("{'ClusterSummaries': []}"))).alerts())
        .contains("plan.unattached notice");
  }

  @Test
  void aListingCutShortCannotBeCalledClear() throws IOException {
    Path part =
        save(
            "part.json",
            Saved.plans("'2027-09-01T11:30:00Z'").replace("]}\n", "], \"NextToken\": \"more\"}"));
    check(part).failedWith("part.json has a NextToken");
    assertThat(check(part, save("rest.json", json("{'TrainingPlanSummaries': []}"))).code())
        .isZero();
    assertThat(check(part, save("policy.json", Saved.POLICY)).code()).isEqualTo(2);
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
        new String[] {Saved.plans(TOMORROW).substring(0, 200), "not valid JSON at line"},
        new String[] {"[".repeat(33), "nested more than 32"},
        new String[] {"{\"Buckets\": []}", "has no clusters"},
        new String[] {Saved.POLICY + "{\"Buckets\": []}", "part of it"},
        new String[] {
          json("{'TrainingPlanSummaries': [{'Status': 'Active'}]}"), "TrainingPlanArn is missing"
        },
        new String[] {Saved.plans("'2027-03-02T11:30:00'"), "no time zone"},
        new String[] {Saved.plans("'03/02/2027'"), "EndTime is '03/02/2027'"},
        new String[] {
          Saved.plans(TOMORROW).replace("16", "\"n/a\""), "TotalInstanceCount is 'n/a'"
        });
  }

  @ParameterizedTest
  @MethodSource("badFiles")
  void aBadFileIsNamedWithTheCause(String text, String cause) throws IOException {
    check(save("bad.json", text)).failedWith("bad.json", cause);
  }

  @Test
  void aMissingOrOutsizeFileIsNamedWithTheCause() throws IOException {
    check(folder.resolve("nothing.json")).failedWith("no such file");
    check(folder).failedWith("has no clusters");
    check(Files.write(folder.resolve("huge.json"), new byte[21 * 1024 * 1024]))
        .failedWith("over 20 MB");
  }

  @Test
  void aMistakeInTheCommandIsNeverTakenForAResult() throws IOException {
    Path plans = save("plans.json", Saved.plans(TOMORROW));
    Run.of("check", "--form", plans).failedWith("--form", "hpmon check --help");
    Run.of("check", "--from", plans, "--at", "tomorrow").failedWith("tomorrow");
    Run.of("check", "--from", plans, "--parameter", "TimeZone=Atlantis")
        .failedWith("TimeZone", "Atlantis");
    Run.of("check", "--from", plans, "--parameter", "Colour=red").failedWith("Colour");
    Run.of().failedWith("subcommand");
  }

  @Test
  void textIsAlignedColouredOnlyOnRequestAndCannotDriveTheTerminal() throws IOException {
    Object[] arguments = {
      "check",
      "--at",
      Saved.AT,
      "--from",
      save("policy.json", Saved.POLICY.replace("research", "re\\u001b[2J\\u009bsearch"))
    };
    List<String> lines = Run.of(false, arguments).out().lines().toList();
    assertThat(lines).allMatch(line -> line.matches("[ -~]*"));
    assertThat(lines.get(1).indexOf("STATUS")).isEqualTo(lines.get(2).indexOf("UpdateFailed"));
    assertThat(Run.of(true, arguments).out())
        .contains("\033[1;31mUpdateFailed\033[0m")
        .doesNotContain("\033[2J");
    assertThat(check(folder).out()).matches("[ -~\\s]*");
  }

  @Test
  void aSavedCapacityReservationCountsDownWithItsUsage(@TempDir Path saved) throws IOException {
    String reservation =
        "{'SMCapacityReservationArn': '"
            + Saved.ARN
            + "sm-capacity-reservation/smcr-1', 'SMCapacityReservationId': 'smcr-1', 'Status':"
            + " 'Active', 'InstanceType': 'ml.p5.48xlarge', 'TotalInstanceCount': 8, 'StartTime':"
            + " '2027-01-01T00:00:00+00:00', 'EndTime': '2027-03-01T09:30:00+00:00'}";
    Files.writeString(
        saved.resolve("one.json"), Saved.json("{'CapacityReservation': " + reservation + "}"));
    assertThat(Run.of("check", "--from", saved, "--at", Saved.AT).code()).isEqualTo(2);
    Files.writeString(
        saved.resolve("one.json"),
        Saved.json("{'CapacityReservationSummaries': [" + reservation + "]}"));
    Files.writeString(
        saved.resolve("usage.json"),
        Saved.json(
            "{'SMCapacityReservationId': 'smcr-1', 'TotalInstanceCount': 8,"
                + " 'AvailableInstanceCount': 8}"));
    Run unused = Run.of("check", "--from", saved, "--at", Saved.AT);
    assertThat(unused.code()).isEqualTo(1);
    assertThat(unused.out())
        .contains("Capacity Reservation smcr-1 of 64 H100 GPUs ends in 30m", "Nothing is at stake");
  }

  @Test
  void aByteThatIsNotUtf8CostsOnlyItself() throws IOException {
    String text = Saved.POLICY.replace("}", ", \"FailureReason\": \"déjà vu ~ 日本\"}");
    byte[] damaged = text.getBytes(UTF_8);
    damaged[new String(damaged, StandardCharsets.ISO_8859_1).indexOf('~')] = (byte) 0xE9;
    assertThat(check(Files.write(folder.resolve("a.json"), damaged)).out())
        .contains("déjà vu \uFFFD 日本");

    Run windows =
        check(
            Files.write(folder.resolve("b.json"), text.getBytes(Charset.forName("windows-1252"))));
    assertThat(windows.code()).isEqualTo(2);
    assertThat(windows.out()).contains("d\uFFFDj\uFFFD vu");
  }

  @Test
  void countsAreNumbersBesideTheirWords() throws IOException {
    String quota =
        json(
            "{'ComputeQuotaArn': '"
                + Saved.ARN
                + "compute-quota/q1', 'ComputeQuotaId': 'q1', 'Name': 'vision', 'Status':"
                + " 'Created', 'ComputeQuotaConfig': {'ComputeQuotaResources': [{'InstanceType':"
                + " 'ml.p5.48xlarge', 'Accelerators': 4}, {'InstanceType': 'ml.g5.xlarge', 'Count':"
                + " 10}]}}");
    Document out = Json.parse(check(save("all.json", Saved.plans(TOMORROW) + quota)).out());

    assertThat(out.children("blocks").get(0).fields())
        .containsEntry("instances", "16 x ml.p5.48xlarge")
        .containsEntry("instanceCount", 16)
        .containsEntry("acceleratorCount", 128);
    assertThat(
            Json.write(out.children("policiesAndQuotas").get(0).child("instanceCounts").fields()))
        .isEqualTo("{\"ml.g5.xlarge\":10,\"ml.p5.48xlarge\":0.5}");
  }

  @Test
  void anAlertSaysPlainlyWhatSavedOutputCannotTell() throws IOException {
    assertThat(check(save("plans.json", Saved.plans(TOMORROW))).out())
        .contains("Offers to extend it could not be looked up: that takes a live account");
  }
}
