package io.hpmon.rules.governance;

import io.hpmon.model.Accelerator;
import io.hpmon.model.Governed;
import io.hpmon.model.Kind;
import io.hpmon.model.Quota;
import io.hpmon.rules.engine.Draft;
import org.jspecify.annotations.Nullable;

/** A policy or quota with the name of its cluster, and the words that all its alerts share. */
record OnCluster(Governed governed, @Nullable String cluster) {
  boolean policy() {
    return governed.kind() == Kind.SCHEDULER_CONFIG;
  }

  /** Gives the title and the audience, and begins the summary with {@code statement}. */
  Draft begin(Draft draft, String title, String statement) {
    String name = governed.kind().noun() + " " + governed.name();
    Quota quota = governed.quota();
    String team = quota == null ? null : quota.team();
    if (cluster != null) {
      draft.cluster(cluster);
    }
    if (team != null) {
      draft.team(team);
    }
    if (quota != null) {
      quota.shares().forEach(share -> draft.accelerator(Accelerator.of(share.instanceType())));
    }
    return draft
        .title(name + " " + title)
        .say(
            name
                + (team == null ? "" : " of team " + team)
                + (cluster == null ? "" : " on cluster " + cluster)
                + " "
                + statement);
  }

  Draft call(Draft draft, String advice, String verb) {
    return draft.step(advice, verb + "-" + command(), "--" + command() + "-id", governed.id());
  }

  String command() {
    return policy() ? "cluster-scheduler-config" : "compute-quota";
  }
}
