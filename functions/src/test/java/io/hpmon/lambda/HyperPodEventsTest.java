package io.hpmon.lambda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hpmon.model.ClusterEvent;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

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
  void nullsAndUnknownKeysAreOrdinary() {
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
