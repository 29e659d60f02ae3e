package io.hpmon.rules.cluster;

import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.Ending;

/** A group is no longer degraded or stranded. */
record GroupEnding(Cluster cluster, String name) implements Ending {
  @Override
  public void word(Draft draft) {
    String what = "Group " + name + " of cluster " + cluster.name();
    Group group =
        cluster.groups().stream()
            .filter(other -> other.name().equals(name))
            .findFirst()
            .orElse(null);
    if (group == null) {
      draft.title(what + " is gone");
      return;
    }
    draft
        .detail("currentCount", group.currentCount())
        .detail("targetCount", group.targetCount())
        .title(
            what
                + (group.belowTarget()
                    ? " is still short, but its plan has changed or paused"
                    : " is at its target size"));
  }
}
