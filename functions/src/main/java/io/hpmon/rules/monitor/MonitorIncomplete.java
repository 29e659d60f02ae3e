package io.hpmon.rules.monitor;

import static java.util.Objects.requireNonNull;

import io.hpmon.model.AlertType;
import io.hpmon.model.Kind;
import io.hpmon.model.Resource;
import io.hpmon.model.Words;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.alert.Detail;
import io.hpmon.model.read.ListingAttempt;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;
import io.hpmon.review.ScopeView;
import java.time.Instant;
import java.util.List;

/** A listing that is made as a lookup has been failing for too long. */
record MonitorIncomplete(
    ScopeView view, List<ListingAttempt> attempts, Instant since, String fingerprint)
    implements Fact {
  @Override
  public AlertType type() {
    return AlertType.MONITOR_INCOMPLETE;
  }

  @Override
  public AlertSubject subject() {
    return AlertSubject.of(view.scope());
  }

  @Override
  public void writeText(Draft draft) {
    List<Kind> kinds = attempts.stream().map(ListingAttempt::kind).toList();
    List<String> operations = kinds.stream().map(Kind::listOperation).toList();
    String what = Words.list(kinds.stream().map(kind -> kind.noun() + "s").toList());
    String reason = requireNonNull(attempts.get(0).fault()).reason();
    List<String> known =
        view.live(Resource.class)
            .filter(resource -> kinds.contains(resource.kind()))
            .map(Resource::name)
            .sorted()
            .toList();
    draft
        .title("The monitor cannot list the " + what + " in " + view.scope().id())
        .say(
            Words.list(operations)
                + " has failed since "
                + draft.when(since)
                + ". Until the call works again, the monitor cannot see new reservations, or notice"
                + " that a reservation becomes idle.")
        .quote(
            "Expiry warnings continue for the known reservations",
            known.isEmpty() ? null : Words.list(known))
        .quote("The error", reason)
        .detail("operations", operations)
        .detail(Detail.FAILURE_REASON, reason)
        .step(
            "Check the AWS Health Dashboard for "
                + view.scope().region()
                + ". If the error is throttling, slow down other callers of "
                + Words.list(operations)
                + ".");
  }
}
