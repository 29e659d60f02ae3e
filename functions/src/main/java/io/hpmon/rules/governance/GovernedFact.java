package io.hpmon.rules.governance;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.Accelerator;
import io.hpmon.model.Audience;
import io.hpmon.model.Governed;
import io.hpmon.model.Kind;
import io.hpmon.model.Quota;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A fact about one policy or quota, with the text that such alerts share. */
interface GovernedFact extends Fact {
  Governed governed();

  @Nullable String clusterName();

  @Override
  default AlertSubject subject() {
    return AlertSubject.of(governed());
  }

  default boolean isPolicy() {
    return governed().kind() == Kind.SCHEDULER_CONFIG;
  }

  /** Sets the title, and begins the summary with {@code statement}. */
  default Draft begin(Draft draft, String title, String statement) {
    String name = governed().kind().noun() + " " + governed().name();
    String ofTeam = team() == null ? "" : " of team " + team();
    String onCluster = clusterName() == null ? "" : " on cluster " + clusterName();
    return draft.title(name + " " + title).say(name + ofTeam + onCluster + " " + statement);
  }

  default Draft addStep(Draft draft, String advice, String verb) {
    return draft.step(
        advice,
        SAGEMAKER,
        verb + "-" + commandNoun(),
        "--" + commandNoun() + "-id",
        governed().id());
  }

  default String commandNoun() {
    return isPolicy() ? "cluster-scheduler-config" : "compute-quota";
  }

  @Override
  default Audience audience() {
    return Audience.ofCluster(clusterName())
        .withTeams(Stream.ofNullable(team()).toList())
        .withAccelerators(
            Stream.ofNullable(governed().quota())
                .flatMap(quota -> quota.shares().stream())
                .map(share -> Accelerator.of(share.instanceType())));
  }

  default @Nullable String team() {
    Quota quota = governed().quota();
    return quota == null ? null : quota.team();
  }
}
