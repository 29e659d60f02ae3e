package io.hpmon.rules.governance;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.Accelerator;
import io.hpmon.model.Audience;
import io.hpmon.model.Governed;
import io.hpmon.model.Kind;
import io.hpmon.review.Draft;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A policy or quota with the name of its cluster, and the words that all its alerts share. */
record GovernedOnCluster(Governed governed, @Nullable String cluster) {
  boolean policy() {
    return governed.kind() == Kind.SCHEDULER_CONFIG;
  }

  /** Sets the title, and begins the summary with {@code statement}. */
  Draft begin(Draft draft, String title, String statement) {
    String name = governed.kind().noun() + " " + governed.name();
    String team = team();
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
    return draft.step(
        advice, SAGEMAKER, verb + "-" + command(), "--" + command() + "-id", governed.id());
  }

  String command() {
    return policy() ? "cluster-scheduler-config" : "compute-quota";
  }

  Audience audience() {
    return Audience.ofCluster(cluster)
        .withTeams(Stream.ofNullable(team()).toList())
        .withAccelerators(
            Stream.ofNullable(governed.quota())
                .flatMap(quota -> quota.shares().stream())
                .map(share -> Accelerator.of(share.instanceType())));
  }

  private @Nullable String team() {
    return governed.quota() == null ? null : governed.quota().team();
  }
}
