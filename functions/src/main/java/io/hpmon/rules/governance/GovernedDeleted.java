package io.hpmon.rules.governance;

import io.hpmon.model.AlertType;
import io.hpmon.review.Draft;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** It no longer exists. */
record GovernedDeleted(GovernedOnCluster about, List<String> stackOptions) implements GovernedFact {
  @Override
  public AlertType type() {
    return about.policy() ? AlertType.SCHEDULER_CONFIG_DELETED : AlertType.COMPUTE_QUOTA_DELETED;
  }

  @Override
  public void writeText(Draft draft) {
    // By date, so that it still finds the deletion whenever the mail is read.
    var history =
        new ArrayList<>(
            List.of(
                "hpmon",
                "history",
                "--resource",
                about.governed().id(),
                "--since",
                LocalDate.ofInstant(draft.now(), ZoneOffset.UTC).minusDays(1).toString()));
    history.addAll(stackOptions);
    about
        .begin(
            draft,
            "was deleted",
            "no longer exists. "
                + (about.policy()
                    ? "Its priority classes and fair-share rules no longer apply."
                    : "The team no longer has this share of the cluster."))
        .step(
            "If this was not planned, look for Delete"
                + about.governed().kind().apiName()
                + " in CloudTrail to see who did it.")
        .command("To create it again, take its last settings from its history:", history);
  }
}
