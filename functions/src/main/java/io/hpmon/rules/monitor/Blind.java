package io.hpmon.rules.monitor;

import io.hpmon.model.AlertType;
import io.hpmon.model.Basis;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import io.hpmon.model.Snapshot;
import io.hpmon.model.Subject;
import io.hpmon.model.Words;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.Fact;
import java.util.List;

/**
 * Part of a scope cannot be read.
 *
 * @param told every operation that has counted since the condition began
 */
record Blind(
    Scope scope, List<ReadFault> faults, Snapshot snapshot, List<String> told, String fingerprint)
    implements Fact {
  @Override
  public AlertType type() {
    return AlertType.MONITOR_BLIND;
  }

  @Override
  public Subject subject() {
    return Subject.of(scope);
  }

  @Override
  public Basis basis() {
    return Basis.ofBlindness(told);
  }

  @Override
  public void word(Draft draft) {
    List<String> operations =
        faults.stream().map(ReadFault::operation).distinct().sorted().toList();
    ReadFault cause = faults.stream().filter(ReadFault::denied).findFirst().orElse(faults.get(0));
    boolean discovery = operations.equals(List.of("ListAccounts"));
    draft
        .title(
            discovery
                ? "The monitor cannot list the accounts of the organization"
                : "The monitor cannot read " + scope.id())
        .say(
            Words.list(operations)
                + (cause.denied() ? ": access is denied." : ": no answer for 5 minutes or more."))
        .say(
            discovery
                ? "Accounts that are already known are still watched. New ones are not."
                : "Failures there go unreported until this ends. Countdowns go on from the times"
                    + " last read.")
        .quote("The error", cause.reason())
        .detail("operations", operations)
        .detail("failureReason", cause.reason())
        .step(remedy(cause));
  }

  private String remedy(ReadFault cause) {
    if (!cause.denied()) {
      return "Check the AWS Health Dashboard for "
          + scope.region()
          + ". If the error is throttling, raise PollMinutes or slow down other callers of "
          + cause.operation()
          + ".";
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
          "Check that no service control policy or permissions boundary denies sagemaker:"
              + cause.operation()
              + " to the monitor, and that the account has "
              + scope.region()
              + " enabled.";
    };
  }
}
