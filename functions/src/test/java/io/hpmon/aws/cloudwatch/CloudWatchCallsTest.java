package io.hpmon.aws.cloudwatch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hpmon.aws.AwsScopeClient;
import io.hpmon.aws.Clients;
import io.hpmon.delivery.route.Http.Reply;
import io.hpmon.model.Cluster;
import io.hpmon.model.Scope;
import io.hpmon.model.gpu.GpuMetric;
import io.hpmon.model.read.Lookup;
import io.hpmon.poll.ReadException;
import io.hpmon.testing.Loopback;
import io.hpmon.testing.Vendor;
import java.io.IOException;
import java.net.URLDecoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;

/** The read of GPU utilisation, against a loopback server that gives prepared replies. */
class CloudWatchCallsTest {
  private static final Instant FROM = Instant.parse("2027-03-01T00:00:00Z");

  private final Deque<Reply> replies = new ConcurrentLinkedDeque<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private Loopback server;

  @BeforeEach
  void start() throws IOException {
    server =
        new Loopback(
            exchange -> {
              requests.add(
                  exchange.getRequestHeaders().getFirst("Authorization")
                      + " "
                      + URLDecoder.decode(
                          new String(exchange.getRequestBody().readAllBytes(), UTF_8), UTF_8));
              Vendor.send(exchange, replies.remove());
            });
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private Map<Instant, Double> read(String eksName) throws ReadException {
    var layout =
        new Cluster.Layout(
            List.of(),
            new Cluster.Checkpointing("Disable", null),
            null,
            null,
            eksName == null ? null : true,
            null,
            eksName);
    var cluster =
        new Cluster(
            "arn:aws:sagemaker:eu-north-1:222233334444:cluster/k3v9",
            "prod",
            "InService",
            null,
            layout);
    var query =
        new GpuMetric.Query(GpuMetric.of(cluster).orElseThrow(), FROM, FROM.plusSeconds(4 * 3600));
    Clients clients = Loopback.clients();
    var role = StaticCredentialsProvider.create(AwsBasicCredentials.create("member", "dummy"));
    return new AwsScopeClient(
            clients,
            clients.sageMaker("eu-north-1", server.url()),
            new Scope("222233334444", "eu-north-1"),
            role,
            server.url())
        .lookUp(Lookup.gpuHours(cluster.arn(), query), Duration.ofSeconds(30));
  }

  /** {@code values} are pairs of an hour's number and its value. */
  private void reply(String status, String token, Object... values) {
    var times = new StringBuilder();
    var numbers = new StringBuilder();
    for (int index = 0; index < values.length; index += 2) {
      times.append("<member>" + FROM.plusSeconds(3600L * (int) values[index]) + "</member>");
      numbers.append("<member>" + values[index + 1] + "</member>");
    }
    replies.add(
        new Reply(
            200,
            ("<GetMetricDataResponse><GetMetricDataResult><MetricDataResults><member><StatusCode>%s</StatusCode><Timestamps>%s</Timestamps><Values>%s</Values></member></MetricDataResults>"
                 + "<NextToken>%s</NextToken></GetMetricDataResult></GetMetricDataResponse>")
                .formatted(status, times, numbers, token),
            null));
  }

  @ParameterizedTest
  @CsvSource({",/aws/sagemaker/Clusters,ClusterId,k3v9", "kube,ContainerInsights,ClusterName,kube"})
  void itAsksForHourlyAveragesAsTheScopesRoleInItsRegion(
      String eksName, String namespace, String dimension, String value) throws ReadException {
    reply("Complete", "");
    assertThat(read(eksName)).isEmpty();
    assertThat(requests)
        .singleElement()
        .asString()
        .contains(
            "Credential=member/",
            "/eu-north-1/monitoring/",
            "Namespace=" + namespace + "&",
            "MetricName=node_gpu_utilization&",
            "member.1.Name=" + dimension + "&",
            "member.1.Value=" + value + "&",
            "Period=3600&",
            "Stat=Average&",
            "StartTime=2027-03-01T00:00:00Z",
            "EndTime=2027-03-01T04:00:00Z");
  }

  @Test
  void pagesAreJoinedAndWhatIsNoPercentageOfAWholeHourIsLeftOut() throws ReadException {
    reply("PartialData", "more", 4, 1, 3, "NaN", 2, -1);
    reply("Complete", "", 1, 100.4, 0, 2.5);
    assertThat(read(null)).isEqualTo(Map.of(FROM, 2.5, FROM.plusSeconds(3600), 100.0));
    assertThat(requests.get(1)).contains("NextToken=more");
  }

  @ParameterizedTest
  @CsvSource({"Forbidden,DENIED", "InternalError,FAILED", "PartialData,FAILED"})
  void aReplyThatIsNotWholeIsAFailure(String status, ReadException.Cause cause) {
    reply(status, "", 0, 1);
    assertThatThrownBy(() -> read(null))
        .isInstanceOfSatisfying(ReadException.class, e -> assertThat(e.why()).isEqualTo(cause));
  }

  @ParameterizedTest
  @CsvSource({"403,AccessDenied,DENIED", "400,Throttling,THROTTLED"})
  void eachErrorHasItsCause(int status, String code, ReadException.Cause cause) {
    replies.add(
        new Reply(
            status,
            "<ErrorResponse><Error><Code>" + code + "</Code></Error></ErrorResponse>",
            null));
    assertThatThrownBy(() -> read(null))
        .isInstanceOfSatisfying(ReadException.class, e -> assertThat(e.why()).isEqualTo(cause));
  }
}
