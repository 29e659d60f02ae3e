package io.hpmon.rules.cluster;

import io.hpmon.model.Accelerator;
import io.hpmon.model.Audience;
import io.hpmon.model.Group;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.review.Draft;

/** A fact about one instance group. */
interface GroupFact extends ClusterFact {
  Group group();

  @Override
  default AlertSubject subject() {
    return AlertSubject.of(cluster()).withPart(group().name());
  }

  @Override
  default ConditionFacts conditionFacts() {
    return ConditionFacts.ofShortage(group().name(), group().missing());
  }

  /** {@code title} follows the group's name. */
  default Draft begin(Draft draft, String title) {
    return draft
        .title(named() + " " + title)
        .detail("instanceGroup", group().name())
        .detail("targetCount", group().targetCount());
  }

  default String named() {
    return "Group " + group().name() + " of cluster " + cluster().name();
  }

  @Override
  default Audience audience() {
    return ClusterFact.super
        .audience()
        .withAccelerators(group().countsByType().keySet().stream().map(Accelerator::of));
  }
}
