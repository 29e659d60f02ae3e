package io.hpmon.rules.cluster;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.Audience;
import io.hpmon.model.Cluster;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;
import java.util.stream.Stream;

/** A fact about one cluster. */
interface ClusterFact extends Fact {
  Cluster cluster();

  @Override
  default AlertSubject subject() {
    return AlertSubject.of(cluster());
  }

  default String clusterInWords() {
    return "Cluster " + cluster().name();
  }

  /** Adds a step with an {@code aws sagemaker} command that takes this cluster's name. */
  default Draft addStep(Draft draft, String advice, String command, String... options) {
    var arguments =
        Stream.concat(Stream.of("--cluster-name", cluster().name()), Stream.of(options));
    return draft.step(advice, SAGEMAKER, command, arguments.toArray(String[]::new));
  }

  @Override
  default Audience audience() {
    return Audience.ofCluster(cluster().name());
  }
}
