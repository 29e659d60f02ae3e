package io.hpmon.cli;

import static io.hpmon.cli.AwsCliSamples.POLICY;
import static io.hpmon.cli.AwsCliSamples.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.hpmon.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Files that are under the size limit, and have very many or very long parts. */
class LargeFilesTest {
  private static final String FAILED = "scheduler-config.failed firing";

  @TempDir private Path folder;

  private CommandResult check(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("large.json"), text);
    return CommandResult.of("check", "--output", "json", "--at", AwsCliSamples.AT, "--from", file);
  }

  private CommandResult checkRoute(String fields) throws IOException {
    String routes = json("{'routes': [{'name': 'a', 'to': 'alertmanager', " + fields + "}]}");
    return CommandResult.of(
        "routes", "check", Files.writeString(folder.resolve("routes.json"), routes));
  }

  private static String times(int count, IntFunction<String> text) {
    return IntStream.range(0, count).mapToObj(text).collect(Collectors.joining());
  }

  private static String policyWith(String fields) {
    return POLICY.replace("}", ", " + json(fields) + "}");
  }

  /** Each has 100 groups. */
  private static String clustersWithGroupsOnAPlan(int count) {
    String groups =
        String.join(
            ",",
            Collections.nCopies(
                100, "{'TrainingPlanArn': '" + AwsCliSamples.ARN + "training-plan/llm'}"));
    String cluster =
        "{'ClusterArn': '%scluster/c%s', 'ClusterStatus': 'InService', 'InstanceGroups': [%s]}";
    return times(count, index -> json(cluster.formatted(AwsCliSamples.ARN, index, groups)));
  }

  private static Arguments refused(String cause, String text) {
    return arguments(cause, named("the file", text));
  }

  static Stream<Arguments> overALimit() {
    String blocks = "{},".repeat(59) + "{}";
    return Stream.of(
        refused("150,000 JSON objects and lists", "{}\n".repeat(150_001)),
        refused("150,000 JSON objects and lists", "[" + "[],".repeat(150_000) + "[]]"),
        refused("500,000 JSON values", "{\"A\": [" + "1,".repeat(500_000) + "1]}"),
        refused("100,000 pieces of text", "```\n".repeat(100_001) + POLICY),
        refused("extremely long number", "{\"A\": " + "1".repeat(2_000) + "}"),
        refused("longer than 2048", POLICY.replace("/p1", "/" + "p".repeat(2_048))),
        refused(
            "1,000 entries of ClusterSchedulerConfigSummaries",
            times(1_001, index -> POLICY.replace("p1", "p" + index))),
        refused(
            "200 account-Region pairs",
            times(201, index -> POLICY.replace("us-west-2", "us-west-" + index))),
        refused("60 blocks in one plan", AwsCliSamples.plan(blocks, "{}")),
        refused(
            "Sizes of p1 has more than 200", policyWith("'Sizes': [" + "1,".repeat(200) + "1]")),
        refused("5,000 instance groups,", clustersWithGroupsOnAPlan(51)),
        refused("1,000 instance groups on plans", clustersWithGroupsOnAPlan(11)),
        refused(
            "500,000 pairs of a team quota",
            clustersWithGroupsOnAPlan(10)
                + times(
                    501,
                    index ->
                        POLICY
                            .replace("ClusterSchedulerConfig", "ComputeQuota")
                            .replace("p1", "q" + index))),
        refused(
            "5,000 pairs of an instance group and a block",
            clustersWithGroupsOnAPlan(1) + AwsCliSamples.plan(blocks)),
        refused(
            "1,000 blocks",
            times(17, index -> AwsCliSamples.plan(blocks).replace("llm", "llm" + index))),
        refused(
            "5,000,000 characters",
            policyWith(
                "'%s': {%s'Z': 1}"
                    .formatted(
                        "K".repeat(10_000), times(1_000, index -> "'K" + index + "': 1,")))));
  }

  @ParameterizedTest
  @MethodSource("overALimit")
  void aFileOverALimitIsRefusedWithTheLimit(String cause, String text) throws IOException {
    check(text).assertFailedWith(cause);
  }

  @Test
  void aResourceThatIsSavedManyTimesCountsOnce() throws IOException {
    String emptyListings = "{\"ClusterSummaries\": []}".repeat(5_000);

    assertThat(check(POLICY.repeat(5_000) + emptyListings).alerts()).containsExactly(FAILED);
  }

  @Test
  void textAndJsonMayAlternateOnOneLongLine() throws IOException {
    String line = ("and " + POLICY.replace("\n", "") + " ").repeat(5_000);

    assertThat(check("```\n" + line + "\n".repeat(200_000)).alerts()).containsExactly(FAILED);
  }

  @Test
  void aLongTextIsCutAndItsAlertIsStillRaised() throws IOException {
    String text = "x".repeat(1_000_000);
    CommandResult run =
        check(policyWith("'FailureReason': '" + text + "'").replace("research", text));

    assertThat(run.alerts()).containsExactly(FAILED);
    assertThat(run.out()).contains("x".repeat(4_000)).hasSizeLessThan(50_000);
  }

  @Test
  void anErrorQuotesOnlyTheStartOfALongValue() throws IOException {
    CommandResult run = check(policyWith("'Count': '" + "9".repeat(1_000_000) + "'"));

    run.assertFailedWith("must be a whole number");
    assertThat(run.err()).hasSizeLessThan(500);
  }

  @Test
  void manyFaultsAreSummedUp() throws IOException {
    String usage = json("{'SMCapacityReservationId': 'smcr-%s', 'AvailableInstanceCount': 1}");
    CommandResult run = check(times(500, index -> usage.replace("%s", "" + index)));

    assertThat(run.code()).isEqualTo(3);
    assertThat(Json.parse(run.out()).children("unread")).hasSize(100);
    assertThat(run.err()).contains("401 more files or resources");
  }

  @Test
  void aRouteWithAVeryLongUrlIsValid() throws IOException {
    assertThat(checkRoute("'url': 'https://am.test" + "/".repeat(60_000) + "x'").code()).isZero();
  }

  @Test
  void aRouteWithAVeryLongRegionIsRefused() throws IOException {
    checkRoute("'url': 'https://am.test', 'match': {'region': ['" + "a-".repeat(30_000) + "1']}")
        .assertFailedWith("match.region");
  }
}
