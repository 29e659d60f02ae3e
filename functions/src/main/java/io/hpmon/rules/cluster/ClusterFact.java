package io.hpmon.rules.cluster;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.Audience;
import io.hpmon.model.Cluster;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;

/** A fact about one cluster. */
interface ClusterFact extends Fact {
  Cluster cluster();

  @Override
  default AlertSubject subject() {
    return AlertSubject.of(cluster());
  }

  default Draft describe(Draft draft, String advice) {
    return draft.step(advice, SAGEMAKER, "describe-cluster", "--cluster-name", cluster().name());
  }

  @Override
  default Audience audience() {
    return Audience.ofCluster(cluster().name());
  }
}
