package io.hpmon.lambda;

import io.hpmon.aws.Errors;
import io.hpmon.model.Alert;
import io.hpmon.model.Fields;
import io.hpmon.model.Reading;
import io.hpmon.model.Scope;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.Poll;
import java.util.Locale;
import java.util.TreeMap;

/** What a poll saw and sent, for its reply and its log line. */
final class Summary {
  private static final int ALERTS_NAMED = 50;

  private Summary() {}

  static Fields of(Scope scope, Monitor.Run run, boolean dryRun) {
    var summary = new Fields().put("scope", scope.id()).put("dryRun", dryRun ? Log.DRY_RUN : null);
    Poll.Result poll = run.poll();
    if (poll != null) {
      var seen = new TreeMap<String, Integer>();
      poll.snapshot().readings().values().stream()
          .filter(Reading.Seen.class::isInstance)
          .forEach(
              reading ->
                  seen.merge(
                      reading.resource().kind().name().toLowerCase(Locale.ROOT), 1, Integer::sum));
      summary
          .put("seen", seen)
          .put(
              "unread",
              poll.snapshot().faults().stream()
                  .map(fault -> fault.operation() + ": " + fault.reason())
                  .toList())
          .put(
              "undescribed",
              poll.snapshot().undescribed().isEmpty() ? null : poll.snapshot().undescribed().size())
          .put("transitions", poll.transitions())
          .put("raised", poll.alerts().size())
          .put("alerts", poll.alerts().stream().limit(ALERTS_NAMED).map(Summary::brief).toList())
          .put("superseded", poll.superseded() ? true : null);
    }
    var sent = new TreeMap<String, Integer>();
    run.receipt()
        .delivered()
        .forEach((destination, count) -> sent.put(destination.toLowerCase(Locale.ROOT), count));
    return summary
        .put("sent", sent)
        .put("unsent", run.receipt().faults())
        .put("error", run.failure() == null ? null : Errors.describe(run.failure()));
  }

  private static String brief(Alert alert) {
    return alert.finding().type().label()
        + " "
        + alert.state().label()
        + " "
        + alert.finding().name();
  }
}
