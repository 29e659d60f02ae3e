package io.hpmon.rules.monitor;

import io.hpmon.model.AlertType;
import io.hpmon.model.Kind;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Reading;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.model.Snapshot;
import io.hpmon.model.Words;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.alert.Detail;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.model.read.MissedDescribe;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;
import io.hpmon.review.TriageHint;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Part of a scope cannot be read.
 *
 * @param told every operation that has counted since the condition began
 */
record MonitorBlind(
    Scope scope,
    List<ReadFault> faults,
    Snapshot snapshot,
    List<String> told,
    String fingerprint,
    boolean reclaimNear)
    implements Fact {
  @Override
  public AlertType type() {
    return AlertType.MONITOR_BLIND;
  }

  @Override
  public AlertSubject subject() {
    return AlertSubject.of(scope);
  }

  @Override
  public String pagerGroup() {
    return "blind|" + scope.account();
  }

  @Override
  public Set<TriageHint> hints() {
    var hints = EnumSet.noneOf(TriageHint.class);
    if (faults.stream().noneMatch(ReadFault::denied)) {
      hints.add(TriageHint.READS_FAIL);
    }
    if (reclaimNear) {
      hints.add(TriageHint.RECLAIM_WITHIN_4_HOURS);
    }
    return hints;
  }

  @Override
  public ConditionFacts conditionFacts() {
    return ConditionFacts.ofBlindness(
        Stream.concat(told.stream(), faults.stream().map(ReadFault::operation))
            .distinct()
            .sorted()
            .toList());
  }

  @Override
  public void writeText(Draft draft) {
    List<String> operations =
        faults.stream().map(ReadFault::operation).distinct().sorted().toList();
    ReadFault cause = faults.stream().filter(ReadFault::denied).findFirst().orElse(faults.get(0));
    boolean discovery = operations.equals(List.of("ListAccounts"));
    List<String> undescribed =
        snapshot.undescribed().stream().map(one -> one.resource().name()).sorted().toList();
    List<String> unlisted =
        Kind.listed().stream()
            .filter(
                kind ->
                    !snapshot.complete().contains(kind)
                        && operations.contains(kind.listOperation()))
            .map(MonitorBlind::plural)
            .toList();
    long known =
        snapshot.readings().values().stream()
            .filter(reading -> !(reading instanceof Reading.Gone))
            .count();
    long unseen =
        Stream.concat(
                snapshot.readings().values().stream()
                    .filter(Reading.Unknown.class::isInstance)
                    .map(Reading::resource),
                snapshot.undescribed().stream().map(MissedDescribe::resource))
            .map(Resource::arn)
            .distinct()
            .count();
    boolean whole = snapshot.complete().isEmpty();
    String part =
        !unlisted.isEmpty()
            ? "the " + Words.list(unlisted)
            : unseen + " of " + Words.count(known, "resource");
    draft
        .title(
            discovery
                ? "The monitor cannot list the accounts of the organization"
                : "The monitor cannot read "
                    + (whole || (unlisted.isEmpty() && unseen == 0) ? "" : part + " in ")
                    + scope.id())
        .say(
            Words.list(operations)
                + (cause.regionOff()
                    ? ": the Region "
                        + scope.region()
                        + " does not seem to be enabled for the account."
                    : cause.denied() ? ": access is denied." : ": failing for 5 minutes or more."));
    if (discovery) {
      draft.say("Accounts that are already known are still watched. New ones are not.");
    } else {
      var gaps = new ArrayList<String>();
      if (unseen > 0) {
        gaps.add(unseen + " of " + Words.count(known, "known resource"));
      }
      if (whole || !unlisted.isEmpty()) {
        gaps.add(
            whole
                ? (unseen > 0 ? "anything new" : "everything there")
                : "any " + (unseen > 0 ? "new " : "") + Words.list(unlisted));
      }
      draft
          .quote("Unseen", gaps.isEmpty() ? null : String.join(", and ", gaps) + ".")
          .quote("Not described", undescribed.isEmpty() ? null : Words.list(undescribed))
          .say(
              "Failures there go unreported until this ends. Countdowns go on from the times last"
                  + " read.");
    }
    draft
        .quote("The error", cause.reason())
        .detail("operations", operations)
        .detail("resources", undescribed)
        .detail("unseenResources", (int) unseen)
        .detail("knownResources", (int) known)
        .detail(Detail.FAILURE_REASON, cause.reason())
        .step(remedy(cause));
  }

  private static String plural(Kind kind) {
    return kind.noun().toLowerCase(Locale.ROOT).replaceAll("y$", "ie") + "s";
  }

  private String remedy(ReadFault cause) {
    if (!cause.denied()) {
      return "Check the AWS Health Dashboard for "
          + scope.region()
          + ". If the error is throttling, raise PollMinutes or slow down other callers of "
          + cause.operation()
          + ".";
    }
    if (cause.regionOff()) {
      return "Enable "
          + scope.region()
          + ", and its STS endpoint, in account "
          + scope.account()
          + " and in the monitor's own. To stop watching there, take it out of Regions or the"
          + " account out of Accounts.";
    }
    return switch (cause.operation()) {
      case "AssumeRole" ->
          "Deploy member-role.yaml in account "
              + scope.account()
              + ", and check that its parameters name this stack. To stop watching the account,"
              + " take it out of Accounts or add it to ExcludeAccounts.";
      case "ListAccounts" ->
          "Run the stack in the management account or a delegated administrator, or list the"
              + " accounts in the Accounts parameter.";
      default ->
          "Check that no service control policy or permissions boundary denies "
              + AwsOperation.iamAction(cause.operation())
              + " to the monitor.";
    };
  }
}
