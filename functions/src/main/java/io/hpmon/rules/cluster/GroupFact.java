package io.hpmon.rules.cluster;

import io.hpmon.model.Accelerator;
import io.hpmon.model.Audience;
import io.hpmon.model.Basis;
import io.hpmon.model.Group;
import io.hpmon.model.Subject;
import io.hpmon.rules.engine.Draft;

/** A fact about one instance group. */
interface GroupFact extends ClusterFact {
  Group group();

  @Override
  default Subject subject() {
    return Subject.of(cluster()).part(group().name());
  }

  @Override
  default Basis basis() {
    return Basis.ofShortage(group().name(), group().missing());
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
