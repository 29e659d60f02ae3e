package io.hpmon.rules.monitor;

import io.hpmon.model.AlertType;
import io.hpmon.model.Kind;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Reading;
import io.hpmon.model.Reserved;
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
import io.hpmon.review.ScopeView;
import io.hpmon.review.TriageHint;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Part of a scope cannot be read.
 *
 * @param reportedOperations every operation reported as failing since the condition began
 */
record MonitorBlind(
    ScopeView view, List<ReadFault> faults, List<String> reportedOperations, String fingerprint)
    implements Fact {
  @Override
  public AlertType type() {
    return AlertType.MONITOR_BLIND;
  }

  @Override
  public AlertSubject subject() {
    return AlertSubject.of(view.scope());
  }

  @Override
  public String pagerGroup() {
    return "blind|" + view.scope().account();
  }

  @Override
  public Set<TriageHint> hints() {
    var hints = EnumSet.noneOf(TriageHint.class);
    if (faults.stream().noneMatch(ReadFault::denied)) {
      hints.add(TriageHint.READS_FAIL);
    }
    Instant soon = view.now().plus(Duration.ofHours(4));
    if (view.live(Reserved.class)
        .flatMap(reserved -> reserved.stretches().stream())
        .anyMatch(
            stretch -> !stretch.last().over(view.now()) && !stretch.reclaimTime().isAfter(soon))) {
      hints.add(TriageHint.RECLAIM_WITHIN_4_HOURS);
    }
    return hints;
  }

  @Override
  public ConditionFacts conditionFacts() {
    var operations = new TreeSet<>(reportedOperations);
    faults.forEach(fault -> operations.add(fault.operation()));
    return ConditionFacts.ofBlindness(List.copyOf(operations));
  }

  @Override
  public void writeText(Draft draft) {
    Snapshot snapshot = view.snapshot();
    List<String> operations =
        faults.stream().map(ReadFault::operation).distinct().sorted().toList();
    ReadFault cause = faults.stream().filter(ReadFault::denied).findFirst().orElse(faults.get(0));
    boolean onlyListAccounts = operations.equals(List.of("ListAccounts"));
    List<String> undescribed =
        snapshot.undescribed().stream().map(missed -> missed.resource().name()).sorted().toList();
    List<String> unlisted =
        Kind.listed().stream()
            .filter(
                kind -> !view.listedCompletely(kind) && operations.contains(kind.listOperation()))
            .map(MonitorBlind::plural)
            .toList();
    long knownCount = view.live(Resource.class).count();
    long unseenCount =
        Stream.concat(
                snapshot.readings().values().stream()
                    .filter(Reading.Unknown.class::isInstance)
                    .map(Reading::resource),
                snapshot.undescribed().stream().map(MissedDescribe::resource))
            .map(Resource::arn)
            .distinct()
            .count();
    boolean nothingListed = snapshot.complete().isEmpty();
    String part =
        !unlisted.isEmpty()
            ? "the " + Words.list(unlisted)
            : unseenCount + " of " + Words.count(knownCount, "resource");
    String why = cause.denied() ? "access is denied" : "failing for 5 minutes or more";
    if (cause.regionOff()) {
      why = "the Region " + view.scope().region() + " does not seem to be enabled for the account";
    }
    draft.say(Words.list(operations) + ": " + why + ".");
    if (onlyListAccounts) {
      draft
          .title("The monitor cannot list the accounts of the organization")
          .say("Accounts that are already known are still watched. New accounts are not.");
    } else {
      String partIn =
          nothingListed || (unlisted.isEmpty() && unseenCount == 0) ? "" : part + " in ";
      var gaps = new ArrayList<String>();
      if (unseenCount > 0) {
        gaps.add(unseenCount + " of " + Words.count(knownCount, "known resource"));
      }
      if (nothingListed) {
        gaps.add(unseenCount > 0 ? "anything new" : "any resource there");
      } else if (!unlisted.isEmpty()) {
        gaps.add("any " + (unseenCount > 0 ? "new " : "") + Words.list(unlisted));
      }
      draft
          .title("The monitor cannot read " + partIn + view.scope().id())
          .quote("Cannot read", gaps.isEmpty() ? null : String.join(", and ", gaps) + ".")
          .quote("Could not describe", undescribed.isEmpty() ? null : Words.list(undescribed))
          .say(
              "Failures there are not reported until the monitor can read again. Expiry warnings"
                  + " continue, based on the last known times.");
    }
    draft
        .quote("The error", cause.reason())
        .detail("operations", operations)
        .detail("resources", undescribed)
        .detail("unseenResources", (int) unseenCount)
        .detail("knownResources", (int) knownCount)
        .detail(Detail.FAILURE_REASON, cause.reason())
        .step(remedy(view.scope(), cause));
  }

  private static String plural(Kind kind) {
    return kind.noun().toLowerCase(Locale.ROOT).replaceAll("y$", "ie") + "s";
  }

  private static String remedy(Scope scope, ReadFault cause) {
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
          + " and in the monitor's own account. To stop watching there, remove the Region from"
          + " Regions or the account from Accounts.";
    }
    return switch (cause.operation()) {
      case "AssumeRole" ->
          "Deploy member-role.yaml in account "
              + scope.account()
              + ", and check that its parameters name this stack. To stop watching the account,"
              + " remove it from Accounts or add it to ExcludeAccounts.";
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
