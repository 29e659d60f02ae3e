package io.hpmon.cli;

import static io.hpmon.cli.AwsCliSamples.ARN;
import static io.hpmon.cli.AwsCliSamples.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.source.Account.Reply;
import io.hpmon.model.Kind;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaptureCommandTest {
  private static final List<String> LIVE =
      List.of("--region", "us-west-2", "--parameter", "Ec2Reservations=on", "--output", "json");
  private static final String DENIED =
      "User: arn:aws:sts::111122223333:assumed-role/sre/jo may not";

  private final LoopbackAws aws = new LoopbackAws();

  @TempDir private Path folder;

  @AfterEach
  void stopAws() {
    aws.close();
  }

  private static CommandResult live(Object... arguments) {
    return CommandResult.of(Stream.concat(Stream.of(arguments), LIVE.stream()).toArray());
  }

  /** Returns the time of the capture. */
  private String capture(String... options) {
    CommandResult run =
        live(Stream.concat(Stream.of("capture", folder), Stream.of(options)).toArray());
    assertThat(run.code()).as(run.err()).isZero();
    return Json.parse(run.out()).require("at");
  }

  private CommandResult replay(Object... arguments) {
    aws.operations.clear();
    CommandResult run =
        CommandResult.of(
            Stream.concat(Stream.of(arguments), Stream.of("--from", folder)).toArray());
    assertThat(aws.operations).isEmpty();
    return run;
  }

  private CommandResult replayCheck() {
    return replay("check", "--output", "json");
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  private Path fileOf(String operation) throws IOException {
    return files().stream()
        .filter(file -> file.toString().endsWith("-" + operation + ".json"))
        .findFirst()
        .orElseThrow();
  }

  private String namesAndContents() throws IOException {
    var text = new StringBuilder();
    for (Path file : files()) {
      text.append(file.getFileName()).append(Files.readString(file));
    }
    return text.toString();
  }

  /** A plan of another account that ends tomorrow, with a job, an endpoint and an app on it. */
  private void addSharedPlanWithWorkloads() {
    String arn = ARN.replace("111122223333", "444455556666") + "training-plan/borrowed";
    long end = Instant.now().plus(Duration.ofHours(30)).getEpochSecond();
    String plan =
        AwsCliSamples.plan(AwsCliSamples.block("lent", "Active", "1700000000", "" + end))
            .replace(ARN + "training-plan/llm", arn)
            .replace("\"llm\"", "\"borrowed\", \"InUseInstanceCount\": 3")
            .replace("\"hyperpod-cluster\"", json("'training-job', 'endpoint', 'studio-apps'"));
    aws.account.add(Kind.PLAN, Json.parse(plan).fields());
    serve(
        AwsOperation.ListTrainingJobs, "{'TrainingJobSummaries': [{'TrainingJobName': 'sweep'}]}");
    aws.account.serve(
        AwsOperation.ListEndpoints,
        request ->
            request.text("NextToken") == null
                ? Map.of("Endpoints", List.of(), "NextToken", "opaque+token/1==")
                : Map.of("Endpoints", List.of(Map.of("EndpointName", "chatbot"))));
    serve(
        AwsOperation.DescribeEndpoint,
        "{'ProductionVariants': [{'CapacityReservationConfig': {'MlReservationArn': '%s'}}]}"
            .formatted(arn));
    serve(
        AwsOperation.ListApps,
        ("{'Apps': [{'AppName': 'default', 'UserProfileName': 'johanna', 'Status': 'InService',"
                + " 'ResourceSpec': {'TrainingPlanArn': '%s'}}]}")
            .formatted(arn));
  }

  private void serve(AwsOperation operation, String reply) {
    aws.account.serve(operation, request -> Json.parse(json(reply)).fields());
  }

  private void denyClustersAndEc2() {
    aws.change(
        "ListClusters",
        usual ->
            new Reply(
                400, Json.write(Map.of("__type", "AccessDeniedException", "message", DENIED))));
    aws.change(
        "DescribeCapacityReservations",
        usual ->
            new Reply(
                403,
                "<Response><Errors><Error><Code>UnauthorizedOperation</Code><Message>"
                    + DENIED
                    + "</Message></Error></Errors></Response>"));
  }

  /** What redaction must not change: each alert's type, stage and severity, and every amount. */
  private static List<String> substance(CommandResult check) {
    var facts = new ArrayList<String>();
    for (Document event : Json.parse(check.out()).children("alerts")) {
      Document data = event.child("data");
      facts.add(event.text("type") + " " + data.text("stage") + " " + data.text("severity"));
    }
    Pattern.compile("[\\d,.]+ USD|\"\\w*([fF]ee|[cC]ost|Rate|Count|Percent)\\w*\" ?: \"?[\\d.]+")
        .matcher(check.out())
        .results()
        .map(MatchResult::group)
        .forEach(facts::add);
    return facts;
  }

  @Test
  void aCaptureGivesExactlyWhatTheLiveCheckGaveAtThatTime() throws IOException {
    addSharedPlanWithWorkloads();
    CommandResult live = live("check", "--at", capture());
    List<String> read = aws.operations.stream().distinct().toList();

    CommandResult replayed = replayCheck();

    assertThat(live.out()).contains("229,662", "sweep", "chatbot", "johanna/default");
    assertThat(replayed.out()).isEqualTo(live.out());
    assertThat(replayed.code()).isEqualTo(live.code());
    assertThat(replayed.err()).contains("when the capture was taken");
    assertThat(read).contains("GetMetricData", "DescribeSubnets", "ListServiceQuotas");
    assertThat(namesAndContents()).doesNotContain("AKIDLOOPBACK", "GetCallerIdentity");
  }

  @Test
  void denialsAndBrokenRepliesAreRepeated() {
    denyClustersAndEc2();
    aws.change("SearchTrainingPlanOfferings", usual -> new Reply(502, "Bad gateway"));
    aws.change("ListComputeQuotas", usual -> LoopbackAws.HANG_UP);
    CommandResult live = live("check", "--at", capture());

    CommandResult replayed = replayCheck();

    assertThat(live.out()).contains("AccessDeniedException", "UnauthorizedOperation", DENIED);
    assertThat(replayed.out()).isEqualTo(live.out());
    assertThat(replayed.code()).isEqualTo(live.code());
  }

  @Test
  void aThrottledCallIsSavedWithEachAttemptAndRepeatedWithItsLast() throws IOException {
    var attempts = new AtomicInteger();
    aws.change(
        "ListTrainingPlans",
        usual ->
            attempts.incrementAndGet() == 1
                ? new Reply(400, "{\"__type\": \"ThrottlingException\"}")
                : usual);
    CommandResult live = live("check", "--at", capture());

    assertThat(Files.readString(fileOf("ListTrainingPlans"))).contains("ThrottlingException");
    assertThat(replayCheck().out()).isEqualTo(live.out());
  }

  @Test
  void aRedactedCaptureHasNoNamesAndGivesTheSameAlertsAndAmounts() throws IOException {
    addSharedPlanWithWorkloads();
    aws.addFields(
        "DescribeClusterSchedulerConfig",
        json("'FailureReason': 'ask jo@example.com', 'Description': 'Moonshot'"));
    CommandResult live = live("check", "--at", capture("--redact"));

    CommandResult replayed = replayCheck();

    assertThat(namesAndContents())
        .doesNotContain(
            ("111122223333 444455556666 llm- vision speech robotics language borrowed sweep chatbot"
                    + " johanna opaque platform-admin deploy jo@example.com Moonshot k3v9x2m7q1ab"
                    + " 7h2k9d4m1x6q 0d4b8f2a6c1e93057 0b7e4c1a9d3f62580 inference-tests h100-"
                    + " experiments")
                .split(" ", -1))
        .contains(
            "ml.p5.48xlarge",
            "422876.16",
            "26429.76 USD",
            "usw2-az3",
            "ClusterId",
            "ml.p6-b200.48xlarge for cluster usage",
            "aws:eks:cluster-name",
            "WhenIdle");
    assertThat(substance(replayed)).isEqualTo(substance(live)).contains("229,662.72 USD");
    assertThat(replayed.out())
        .doesNotContain("NotCaptured")
        .containsPattern("\"kind\" : \"endpoint\",\\s+\"name\" : \"redacted-");
    assertThat(replayed.code()).isEqualTo(live.code());
  }

  @Test
  void aRedactedDenialKeepsItsCodeAndLosesItsMessage() throws IOException {
    denyClustersAndEc2();
    CommandResult live = live("check", "--at", capture("--redact"));

    CommandResult replayed = replayCheck();

    assertThat(namesAndContents()).doesNotContain("111122223333", "sre/jo");
    assertThat(substance(replayed)).isEqualTo(substance(live));
    assertThat(Json.parse(replayed.out()).children("unread"))
        .extracting(fault -> fault.text("operation") + " " + fault.fields().get("denied"))
        .containsExactly("ListClusters true", "DescribeCapacityReservations true");
  }

  @Test
  void planCostReportAndCalendarReadACapture() {
    addSharedPlanWithWorkloads();
    capture();

    assertThat(replay("plan", "speech-trainium").out()).contains("216,267.84");
    assertThat(replay("plan", "borrowed").out()).contains("sweep", "chatbot");
    assertThat(replay("cost", "--since", "30d").out()).contains("llm-pretrain");
    assertThat(replay("forecast").out()).contains("USD");
    assertThat(replay("report").out()).contains("a capture", "llm-pretrain");
    assertThat(replay("calendar").out()).contains("BEGIN:VEVENT");
    replay("cost", "--demo").assertFailedWith("choose one of");
    CommandResult.of("cost", "--demo", "--at", AwsCliSamples.AT).assertFailedWith("need --from");
  }

  @Test
  void anotherTimeOrParameterOverridesThatOfTheCapture() {
    Instant later = Instant.parse(capture("--parameter", "TimeZone=Asia/Tokyo")).plusSeconds(7200);

    assertThat(replay("check").out()).contains("JST", "cr-0d4b8f2a6c1e93057");
    CommandResult run = replay("check", "--at", later, "--parameter", "Ec2Reservations=off");
    assertThat(run.out()).contains("JST").doesNotContain("cr-0d4b8f2a6c1e93057", "NotCaptured");
    assertThat(run.err()).isEmpty();
  }

  @Test
  void aMissingOrDamagedFileIsNeverReadAsAnEmptyAccount() throws IOException {
    capture();
    Path plans = fileOf("ListTrainingPlans");

    Files.writeString(plans, "{\"operation\": \"ListTrainingPlans\"}");
    replayCheck().assertFailedWith("ListTrainingPlans.json", "it has no reply");
    Files.writeString(plans, "{\"operation\":");
    replayCheck().assertFailedWith("ListTrainingPlans.json is not valid JSON");
    Files.delete(plans);
    assertThat(replayCheck().err()).contains("could not read ListTrainingPlans: NotCaptured");
    Files.writeString(folder.resolve("hpmon-capture.json"), "{\"format\": 2}");
    replayCheck().assertFailedWith("a later version of hpmon");
  }

  @Test
  void aCaptureCannotBeCombinedWithOtherFiles(@TempDir Path other) throws IOException {
    capture();
    Path policy = Files.writeString(other.resolve("policy.json"), AwsCliSamples.POLICY);

    CommandResult.of("check", "--from", policy, folder).assertFailedWith("belongs to a capture");
  }

  @Test
  void aFolderThatIsNotEmptyIsRefusedBeforeAwsIsCalled() throws IOException {
    Path file = Files.writeString(folder.resolve(".notes"), "mine");

    live("capture", folder).assertFailedWith("is not empty");
    live("capture", file).assertFailedWith("is not a folder");
    assertThat(aws.operations).isEmpty();
    assertThat(files()).containsExactly(file);
  }
}
