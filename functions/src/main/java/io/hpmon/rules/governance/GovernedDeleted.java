package io.hpmon.rules.governance;

import io.hpmon.model.AlertType;
import io.hpmon.model.Governed;
import io.hpmon.review.Draft;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A policy or quota no longer exists. */
record GovernedDeleted(Governed governed, @Nullable String clusterName, List<String> stackOptions)
    implements GovernedFact {
  @Override
  public AlertType type() {
    return isPolicy() ? AlertType.SCHEDULER_CONFIG_DELETED : AlertType.COMPUTE_QUOTA_DELETED;
  }

  @Override
  public void writeText(Draft draft) {
    // The command has a fixed date, so that it finds the deletion however late the mail is read.
    String since = LocalDate.ofInstant(draft.now(), ZoneOffset.UTC).minusDays(1).toString();
    var history =
        new ArrayList<>(List.of("hpmon", "history", "--resource", governed.id(), "--since", since));
    history.addAll(stackOptions);
    String effect =
        isPolicy()
            ? "Its priority classes and fair-share rules no longer apply."
            : "The team no longer has this share of the cluster.";
    String operation = "Delete" + governed.kind().apiName();
    begin(draft, "was deleted", "no longer exists. " + effect)
        .step(
            "If this was not planned, look for " + operation + " in CloudTrail to see who did it.")
        .command("To create it again, take its last settings from its history:", history);
  }
}
