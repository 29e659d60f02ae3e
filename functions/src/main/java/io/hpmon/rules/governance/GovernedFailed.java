package io.hpmon.rules.governance;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.AlertType;
import io.hpmon.model.Governed;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.model.alert.Detail;
import io.hpmon.review.Draft;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The status of a policy or quota, or of one of its components, ends in {@code Failed}. */
record GovernedFailed(Governed governed, @Nullable String clusterName) implements GovernedFact {
  @Override
  public AlertType type() {
    return isPolicy() ? AlertType.SCHEDULER_CONFIG_FAILED : AlertType.COMPUTE_QUOTA_FAILED;
  }

  @Override
  public @Nullable String pagerGroup() {
    String cluster = governed.clusterArn();
    return cluster == null ? null : "governance|" + cluster;
  }

  @Override
  public String fingerprint() {
    String state = governed.status() + " " + governed.version() + " " + governed.failedComponents();
    return Text.hash(state + " " + governed.description().failureReason());
  }

  @Override
  public void writeText(Draft draft) {
    Governed.Description description = governed.description();
    List<String> components = governed.failedComponents();
    String status = requireNonNullElse(governed.status(), "");
    String failure =
        status.endsWith("Failed")
            ? status
            : requireNonNull(description.components().get(components.get(0)));
    String verb =
        failure.startsWith("Create")
            ? "create"
            : failure.startsWith("Delete") ? "delete" : "update";
    begin(draft, "failed to " + verb, "has the status " + status + ". " + consequence(verb))
        .quote("Failed components", components.isEmpty() ? null : Words.list(components))
        .quote("AWS gives the reason", description.failureReason())
        .quote("Last modified by", description.modifiedBy())
        .detail(Detail.STATUS, governed.status())
        .detail(Detail.FAILURE_REASON, description.failureReason())
        .detail("failedComponents", components)
        .detail("version", governed.version())
        .detail("clusterArn", governed.clusterArn())
        .detail("modifiedBy", description.modifiedBy());
    if (governed.stale() && description.failureReason() == null) {
      draft.say(
          "The monitor has not read the reason yet. If AWS gives a reason, a second alert will have"
              + " it.");
    }
    addRepairSteps(draft, failure);
  }

  private String consequence(String verb) {
    return switch (verb) {
      case "create" ->
          isPolicy()
              ? "Its priorities and fair-share rules are not in effect."
              : "The team does not have this capacity.";
      case "delete" -> "Some of its settings may still be in effect.";
      default ->
          isPolicy()
              ? "The new scheduling rules might not be in effect."
              : "The team may not have the requested capacity.";
    };
  }

  private void addRepairSteps(Draft draft, String failure) {
    if (failure.equals("CreateFailed")) {
      draft.step(
          "Check that the task governance add-on of the cluster is active. An add-on that is not"
              + " ready is a common cause.");
    }
    switch (failure) {
      case "CreateFailed", "CreateRollbackFailed", "UpdateRollbackFailed" -> {
        addStep(draft, "Save its settings:", "describe");
        addStep(draft, "Delete it, then create it again:", "delete");
      }
      case "DeleteFailed", "DeleteRollbackFailed" -> addStep(draft, "Retry the delete:", "delete");
      default -> {
        String retry = "Fix the cause, then retry the update, in the console or with update-";
        addStep(draft, "Read its current settings and version:", "describe")
            .step(retry + commandNoun() + ".");
      }
    }
  }
}
