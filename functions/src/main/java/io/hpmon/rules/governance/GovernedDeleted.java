package io.hpmon.rules.governance;

import io.hpmon.model.AlertType;
import io.hpmon.model.Governed;
import io.hpmon.review.Draft;
import io.hpmon.review.ScopeView;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A policy or quota was deleted. Its message waits a few minutes, so it speaks of the past. */
record GovernedDeleted(Governed governed, @Nullable String clusterName, ScopeView view)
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
    history.addAll(view.stack().stackOptions());
    Governed other = replacement().orElse(null);
    String operation = "Delete" + governed.kind().apiName();
    if (other == null) {
      begin(draft, "was deleted", "was deleted." + effect(draft));
    } else {
      begin(
              draft,
              other.name().equals(governed.name())
                  ? "was deleted and created again"
                  : "was deleted, and " + other.name() + " replaces it",
              "was deleted.")
          .say(describe(other, draft));
    }
    draft
        .step(
            "If this was not planned, look for " + operation + " in CloudTrail to see who did it.")
        .command(
            other == null
                ? "If it is still missing, create it again. The history has its last settings:"
                : "To compare the old settings with the new ones, read the history:",
            history);
  }

  /** A cluster has one policy, and a team one quota on it. */
  private Optional<Governed> replacement() {
    return view.live(Governed.class)
        .filter(other -> other.kind() == governed.kind() && !other.arn().equals(governed.arn()))
        .filter(other -> !other.deleted() && !"Deleting".equals(other.status()))
        .filter(other -> Objects.equals(other.clusterArn(), governed.clusterArn()))
        .filter(
            other ->
                other.name().equals(governed.name())
                    || (governed.clusterArn() != null
                        && (isPolicy()
                            || (team() != null
                                && other.quota() != null
                                && Objects.equals(other.quota().team(), team())))))
        .max(Comparator.comparing(other -> other.name().equals(governed.name())));
  }

  private String effect(Draft draft) {
    String at = " At " + draft.when(draft.now());
    return !view.listedCompletely(governed.kind())
        ? ""
        : isPolicy()
            ? at
                + " the cluster had no other policy, and so no priority classes or fair-share"
                + " rules."
            : at + " the team had no other quota on the cluster.";
  }

  private String describe(Governed other, Draft draft) {
    String settings =
        other.settings().equals(governed.settings())
            ? ", with the same settings"
            : other.stale() ? "" : ", with other settings";
    return "At "
        + draft.when(draft.now())
        + (isPolicy() ? " the cluster had the policy " : " the team had the quota ")
        + other.name()
        + " ("
        + other.status()
        + ")"
        + settings
        + ".";
  }
}
