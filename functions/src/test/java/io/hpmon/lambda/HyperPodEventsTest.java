package io.hpmon.lambda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Fields;
import io.hpmon.support.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HyperPodEventsTest {
  private static Optional<ClusterEvent> parse(String type, String detail) {
    return HyperPodEvents.parse(
        ("{'source':'aws.sagemaker','detail-type':'SageMaker HyperPod "
                + type
                + "','detail':"
                + detail
                + "}")
            .replace('\'', '"'));
  }

  @Test
  void nullsAndUnknownKeysAreAccepted() {
    assertThat(
            parse(
                "Cluster Node Health Event",
                "{'ClusterArn':'arn:cluster/abc','InstanceId':'i-1','EventTime':null,'New':[1],'HealthSummary':{'HealthStatus':'Unhealthy','HealthStatusReason':null}}"))
        .contains(
            new ClusterEvent.NodeUnhealthy("arn:cluster/abc", "abc", "i-1", null, null, null));
    assertThat(
            parse(
                "Cluster Event",
                "{'EventDetails':{'ClusterArn':'arn','ClusterName':'prod','EventLevel':'Error','EventDetails':{'EventMetadata':{'Cluster':null,'InstanceGroupScaling':{'FailureMessage':'no'}}}}}"))
        .contains(new ClusterEvent.Failure("arn", "prod", null, null, null, "no"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Warn|i-1|Instance i-1 is unhealthy. Xid 79. Repair action: Replace.|i-1 Replace",
        "Warn||Instance i-0123456789abcdef0 is unhealthy.|i-0123456789abcdef0 null",
        "Warn|i-1|Instance i-1 is being drained.|",
        "Warn||The cluster is unhealthy.|",
        "Info|i-1|Instance i-1 is unhealthy.|"
      })
  void aWarningIsAFaultOnlyIfItSaysThatAnInstanceIsUnhealthy(
      String level, String instance, String description, String expected) {
    Map<String, Object> details =
        new Fields()
            .put("ClusterArn", "arn")
            .put("EventLevel", level)
            .put("InstanceId", instance)
            .put("Description", description)
            .toMap();
    assertThat(
            parse("Cluster Event", Json.write(Map.of("EventDetails", details)))
                .map(ClusterEvent.NodeUnhealthy.class::cast)
                .map(node -> node.instanceId() + " " + node.repairAction()))
        .isEqualTo(Optional.ofNullable(expected));
  }

  @Test
  void otherEventsAreIgnored() {
    assertThat(parse("Cluster State Change", "{}")).isEmpty();
    assertThat(parse("Cluster Node Health Event", "{'HealthSummary':{'HealthStatus':'Healthy'}}"))
        .isEmpty();
    assertThat(parse("Cluster Event", "{'EventDetails':{'ClusterArn':'arn','EventLevel':'Warn'}}"))
        .isEmpty();
    assertThat(parse("Cluster Event", "{'EventDetails':{'ClusterArn':'arn'}}")).isEmpty();
  }

  @Test
  void aMalformedEventIsRefusedWithItsCause() {
    assertThatThrownBy(() -> parse("Cluster Node Health Event", "'text'"))
        .hasMessageContaining("HealthStatus");
    assertThatThrownBy(() -> parse("Cluster Event", "{'EventDetails':{'ClusterArn':7}}"))
        .hasMessageContaining("ClusterArn");
    for (String payload : List.of("", "[]", "null", "{", "{}", "[".repeat(5000))) {
      assertThatThrownBy(() -> HyperPodEvents.parse(payload))
          .isInstanceOf(IllegalArgumentException.class);
    }
  }
}
