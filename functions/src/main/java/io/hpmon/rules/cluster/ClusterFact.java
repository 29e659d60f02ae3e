package io.hpmon.rules.cluster;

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

  default Draft begin(Draft draft, String title) {
    return draft.cluster(cluster().name()).title(title);
  }

  default Draft describe(Draft draft, String advice) {
    return draft.step(advice, "describe-cluster", "--cluster-name", cluster().name());
  }
}
