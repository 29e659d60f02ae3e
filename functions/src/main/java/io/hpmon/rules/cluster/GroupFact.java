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

  /** Sets the title to the group's name followed by {@code title}, and adds the shared details. */
  default Draft begin(Draft draft, String title) {
    return draft
        .title(groupInWords() + " " + title)
        .detail("instanceGroup", group().name())
        .detail("targetCount", group().targetCount());
  }

  default String groupInWords() {
    return "Group " + group().name() + " of cluster " + cluster().name();
  }

  default Draft addListNodesStep(Draft draft, String advice) {
    return addStep(
        draft, advice, "list-cluster-nodes", "--instance-group-name-contains", group().name());
  }

  @Override
  default Audience audience() {
    return ClusterFact.super
        .audience()
        .withAccelerators(group().countsByType().keySet().stream().map(Accelerator::of));
  }
}
