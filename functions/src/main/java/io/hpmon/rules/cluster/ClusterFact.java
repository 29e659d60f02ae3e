package io.hpmon.rules.cluster;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.Audience;
import io.hpmon.model.Cluster;
import io.hpmon.model.Subject;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.Fact;

/** A fact about one cluster. */
interface ClusterFact extends Fact {
  Cluster cluster();

  @Override
  default Subject subject() {
    return Subject.of(cluster());
  }

  default Draft describe(Draft draft, String advice) {
    return draft.step(advice, SAGEMAKER, "describe-cluster", "--cluster-name", cluster().name());
  }

  @Override
  default Audience audience() {
    return Audience.ofCluster(cluster().name());
  }
}
