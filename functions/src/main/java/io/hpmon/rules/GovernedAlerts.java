package io.hpmon.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Accelerator;
import io.hpmon.model.AlertType;
import io.hpmon.model.Difference;
import io.hpmon.model.Finding;
import io.hpmon.model.Governed;
import io.hpmon.model.Kind;
import io.hpmon.model.Quota;
import io.hpmon.model.Words;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What alerts about a scheduler config or a compute quota say. */
final class GovernedAlerts {
  private final Review review;
  private final Governed governed;
  private final boolean policy;

  GovernedAlerts(Review review, Governed governed) {
    this.review = review;
    this.governed = governed;
    this.policy = governed.kind() == Kind.SCHEDULER_CONFIG;
  }

  AlertType failedType() {
    return policy ? AlertType.SCHEDULER_CONFIG_FAILED : AlertType.COMPUTE_QUOTA_FAILED;
  }

  AlertType stuckType() {
    return policy ? AlertType.SCHEDULER_CONFIG_STUCK : AlertType.COMPUTE_QUOTA_STUCK;
  }

  Finding failed() {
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
    Draft draft =
        draft(failedType(), "failed to " + verb)
            .say(described() + " has the status " + status + ". " + consequence(verb))
            .quote("Failed components", components.isEmpty() ? null : Words.list(components))
            .quote("AWS gives the reason", description.failureReason())
            .quote("Last modified by", description.modifiedBy())
            .detail("status", governed.status())
            .detail("failureReason", description.failureReason())
            .detail("failedComponents", components)
            .detail("version", governed.version())
            .detail("clusterArn", governed.clusterArn())
            .detail("modifiedBy", description.modifiedBy());
    if (governed.stale() && description.failureReason() == null) {
      draft.say(
          "The reason has not been read yet. It follows in a second alert, if AWS gives one.");
    }
    return remedy(draft, failure).build();
  }

  Finding stuck(Instant since) {
    String status = requireNonNull(governed.status());
    Draft draft =
        draft(stuckType(), "is stuck in " + status)
            .say(
                described()
                    + " has been "
                    + status
                    + " since "
                    + review.when(since)
                    + ". Until that ends, the change is not in force.")
            .detail("status", status)
            .detail("since", since);
    return call(draft, "See which part is waiting:", "describe")
        .step(
            "Check that the cluster is InService and its task governance add-on is active. If both"
                + " are, open a case with AWS Support.")
        .build();
  }

  Finding changed(List<Difference> changes) {
    Draft draft =
        draft(
                policy ? AlertType.SCHEDULER_CONFIG_CHANGED : AlertType.COMPUTE_QUOTA_CHANGED,
                "was changed")
            .say(described() + " has new settings:")
            .changes(changes)
            .quote("Modified by", governed.description().modifiedBy())
            .detail("version", governed.version())
            .detail("modifiedBy", governed.description().modifiedBy());
    return call(
            draft,
            "If this was not planned, review the settings and update them again:",
            "describe")
        .build();
  }

  Finding deleted() {
    Draft draft =
        draft(
                policy ? AlertType.SCHEDULER_CONFIG_DELETED : AlertType.COMPUTE_QUOTA_DELETED,
                "was deleted")
            .say(
                described()
                    + " no longer exists. "
                    + (policy
                        ? "Its priority classes and fair-share rules no longer apply."
                        : "The team no longer has this share of the cluster."));
    return draft
        .step(
            "If this was not planned, look for Delete"
                + governed.kind().apiName()
                + " in CloudTrail to see who did it.")
        .step(
            "To create it again, take its last settings from: hpmon history --resource "
                + governed.id())
        .build();
  }

  private String consequence(String verb) {
    return switch (verb) {
      case "create" ->
          policy
              ? "Its priorities and fair-share rules are not in force."
              : "The team does not have this capacity.";
      case "delete" -> "Parts of it may still be in force.";
      default ->
          policy
              ? "Tasks may not be scheduled by the new rules."
              : "The team may not have the capacity that was asked for.";
    };
  }

  private Draft remedy(Draft draft, String failure) {
    if (failure.equals("CreateFailed")) {
      draft.step(
          "Check that the task governance add-on of the cluster is active: one that is not ready"
              + " yet is a usual cause.");
    }
    return switch (failure) {
      case "CreateFailed", "CreateRollbackFailed", "UpdateRollbackFailed" ->
          call(
              call(draft, "Save its settings:", "describe"),
              "Delete it, then create it again:",
              "delete");
      case "DeleteFailed", "DeleteRollbackFailed" -> call(draft, "Retry the delete:", "delete");
      default ->
          call(draft, "Read its current settings and version:", "describe")
              .step(
                  "Fix the cause, then retry the update, in the console or with update-"
                      + command()
                      + ".");
    };
  }

  private Draft call(Draft draft, String advice, String verb) {
    return draft.step(advice, verb + "-" + command(), "--" + command() + "-id", governed.id());
  }

  private String command() {
    return policy ? "cluster-scheduler-config" : "compute-quota";
  }

  private Draft draft(AlertType type, String what) {
    Draft draft =
        review.draft(type).title(governed.kind().noun() + " " + governed.name() + " " + what);
    cluster().ifPresent(draft::cluster);
    team().ifPresent(draft::team);
    if (governed.quota() != null) {
      governed
          .quota()
          .shares()
          .forEach(share -> draft.accelerator(Accelerator.of(share.instanceType())));
    }
    return draft;
  }

  private String described() {
    return governed.kind().noun()
        + " "
        + governed.name()
        + team().map(team -> " of team " + team).orElse("")
        + cluster().map(cluster -> " on cluster " + cluster).orElse("");
  }

  private Optional<String> cluster() {
    return Optional.ofNullable(review.estate.reading(governed.clusterArn()))
        .map(reading -> reading.resource().name());
  }

  private Optional<String> team() {
    return Optional.ofNullable(governed.quota()).map(Quota::team);
  }
}
