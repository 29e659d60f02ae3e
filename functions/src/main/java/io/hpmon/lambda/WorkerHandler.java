package io.hpmon.lambda;

import static java.util.Objects.requireNonNullElse;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.SQSBatchResponse;
import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import io.hpmon.aws.MemberRoles;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import io.hpmon.model.Text;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.Roster;
import io.hpmon.poll.fleet.ScopeBatch;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code WorkerFunction}: polls the scopes that each message names. */
public final class WorkerHandler implements RequestHandler<SQSEvent, SQSBatchResponse> {
  /**
   * With less time than this, a scope goes back to the queue, so that it does not look unreadable.
   */
  private static final Duration ENOUGH = Duration.ofSeconds(60);

  private static final int AT_ONCE = 8;

  private final Wiring wiring;
  private final Roster roster;
  private final Duration staleAfter;
  private final MemberRoles roles;
  private final Monitor monitor;

  public WorkerHandler() {
    this(Wiring.fromEnvironment());
  }

  WorkerHandler(Wiring wiring) {
    this.wiring = wiring;
    this.roster = wiring.roster();
    this.staleAfter = wiring.settings.pollInterval().plusMinutes(2);
    this.roles = new MemberRoles(wiring.clients, wiring.settings.memberRoleName());
    this.monitor = new Monitor(wiring.poll(roles), wiring.courier());
  }

  @Override
  public SQSBatchResponse handleRequest(SQSEvent event, Context context) {
    Deadline deadline = wiring.deadline(context);
    List<SQSEvent.SQSMessage> messages = requireNonNullElse(event.getRecords(), List.of());
    var unfinished = new ArrayList<SQSBatchResponse.BatchItemFailure>();
    var failed = new ArrayList<Monitor.Run>();
    for (SQSEvent.SQSMessage message : messages) {
      if (deadline.left().compareTo(ENOUGH) < 0 || !handle(message, failed, deadline, context)) {
        unfinished.add(new SQSBatchResponse.BatchItemFailure(message.getMessageId()));
      }
    }
    // Lambda does not count a partial response as an error, but an outage must show in Errors.
    if (!failed.isEmpty() && failed.size() == messages.size()) {
      failed.get(0).requireSuccess();
    }
    return new SQSBatchResponse(unfinished);
  }

  /** False if the message must go back to the queue. */
  private boolean handle(
      SQSEvent.SQSMessage message, List<Monitor.Run> failed, Deadline deadline, Context context) {
    ScopeBatch batch;
    try {
      batch = ScopeBatch.parse(String.valueOf(message.getBody()));
    } catch (IllegalArgumentException e) {
      ErrorLog.log("reading a message", e);
      wiring.log.line(
          "ERROR",
          "malformed message",
          context,
          Map.of("cause", Text.clip(String.valueOf(e.getMessage()), 500)));
      return false;
    }
    wiring.accountNames.putAll(batch.accountNames());
    var scopes = new ArrayList<Scope>();
    for (Scope scope : batch.scopes()) {
      if (wiring.dryRun) {
        // A dry run reads with the user's own credentials, whatever account the message names.
        scopes.add(new Scope(wiring.home.account(), scope.region()));
      } else if (!stale(message) && roster.admits(scope)) {
        scopes.add(scope);
      } else {
        wiring.log.line(
            "WARN",
            "dropped a message that is too old, or whose account and Region are no longer watched",
            context,
            Map.of("scope", scope.id()));
      }
    }
    Optional<Monitor.Run> failure =
        wiring
            .tasks
            .map(
                scopes,
                wiring.dryRun ? 1 : AT_ONCE,
                // A scope that is skipped is still due, so the next poll queues it again.
                scope ->
                    scopes.size() > 1 && deadline.left().compareTo(ENOUGH) < 0
                        ? Optional.<Monitor.Run>empty()
                        : Optional.of(poll(scope, deadline, context)))
            .stream()
            .flatMap(Optional::stream)
            .filter(run -> !run.succeeded())
            .findFirst();
    failure.ifPresent(failed::add);
    return failure.isEmpty();
  }

  private Monitor.Run poll(Scope scope, Deadline deadline, Context context) {
    String runId = Wiring.runId(context);
    // In a dry run no other function would print the mail.
    Monitor.Run run =
        wiring.dryRun
            ? monitor.lead(scope, List.of(), runId, deadline)
            : monitor.work(scope, runId, deadline);
    if (run.poll() != null && run.poll().snapshot().faults().stream().anyMatch(ReadFault::denied)) {
      roles.forget(scope);
    }
    wiring.log.poll(run, Summary.of(scope, run, wiring.dryRun).toMap(), false, context);
    return run;
  }

  /** Whether the message is so old that a newer one for the same scope is already in the queue. */
  private boolean stale(SQSEvent.SQSMessage message) {
    String sent =
        message.getAttributes() == null ? null : message.getAttributes().get("SentTimestamp");
    return sent != null
        && Instant.ofEpochMilli(Long.parseLong(sent)).plus(staleAfter).isBefore(wiring.time.now());
  }
}
