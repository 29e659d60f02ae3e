package io.hpmon.rules;

import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.model.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rules about the monitor itself. */
final class MonitorRules {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private MonitorRules() {}

  /** Whether this version knows {@code status}. If not, it says so, once. */
  static boolean known(Review review, Set<String> known, String part, @Nullable String status) {
    return known(
        review, known, part, status, false, () -> review.draft(AlertType.MONITOR_UNKNOWN_STATUS));
  }

  /** The same, for a status that may be {@code past} caring about, or whose subject is a block. */
  static boolean known(
      Review review,
      Set<String> known,
      String part,
      @Nullable String status,
      boolean past,
      Supplier<Draft> about) {
    if (status == null || known.contains(status)) {
      return status != null;
    }
    Resource resource = review.reading.resource();
    String name = resource.kind().noun() + " " + resource.name();
    review.once(
        "unknown|" + part,
        status,
        past,
        () ->
            about
                .get()
                .part(part)
                .title(name + " has an unknown status: " + status)
                .say(
                    name
                        + " has the status "
                        + status
                        + (part.isEmpty() ? "" : " for " + part)
                        + ", which this version of the monitor does not know. Its open alerts stay"
                        + " open.")
                .detail("status", status)
                .step("Look at it in the console to see whether it needs action.")
                .step("Upgrade the monitor.")
                .build());
    return false;
  }

  /** Begins on a denial or a lasting failure, and ends only with a poll that reads everything. */
  static void blindness(Review review, List<ReadFault> faults) {
    boolean open = review.open(review.key(AlertType.MONITOR_BLIND)) != null;
    var blinding = new ArrayList<ReadFault>();
    for (ReadFault fault : faults) {
      boolean lasting = review.lasted(review.since(fault.operation(), ""), PATIENCE);
      if (lasting || fault.denied() || open) {
        blinding.add(fault);
      }
    }
    if (!blinding.isEmpty()) {
      review.holds(blind(review, blinding));
    }
  }

  private static Finding blind(Review review, List<ReadFault> faults) {
    Scope scope = review.estate.scope();
    List<String> operations =
        faults.stream().map(ReadFault::operation).distinct().sorted().toList();
    ReadFault cause = faults.stream().filter(ReadFault::denied).findFirst().orElse(faults.get(0));
    boolean discovery = operations.equals(List.of("ListAccounts"));
    return review
        .draft(AlertType.MONITOR_BLIND)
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
        .step(remedy(cause, scope))
        .build();
  }

  private static String remedy(ReadFault cause, Scope scope) {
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
