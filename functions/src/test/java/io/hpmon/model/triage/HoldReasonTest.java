package io.hpmon.model.triage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HoldReasonTest {
  @Test
  void theValuesThatProgramsReadDoNotChange() {
    assertThat(Stream.of(HoldReason.values()).map(HoldReason::label))
        .containsSubsequence(
            "failing reads wait 30 minutes",
            "HyperPod is repairing the node",
            "another event has reported this fault",
            "a repair explains it, for 2 hours",
            "a change in progress explains it, for 2 hours",
            "an earlier stage has announced this start",
            "it is in its last 24 hours",
            "its cluster has failed",
            "an error of this group was told within a day",
            "another watched account tells of this plan",
            "it is back within 7 days, and not clearly worse",
            "it is drained",
            "its beginning was not told",
            "it is acknowledged",
            "it is part of its group's outage",
            "groups on the plan lack instances, which is reported for them",
            "few are unhealthy, and a spare is left",
            "an outage of its cluster explains it",
            "an update of its cluster explains it");
  }
}
