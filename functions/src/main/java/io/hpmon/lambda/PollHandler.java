package io.hpmon.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.health.BadSetting;
import io.hpmon.poll.Fleet;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.TableUpkeep;
import io.hpmon.poll.health.SubscriptionCheck;
import io.hpmon.support.Deadline;
import io.hpmon.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code PollFunction}. It ignores its payload, which differs between schedulers. */
public final class PollHandler implements RequestStreamHandler {
  /** Leaves the stack's own scope its time, whatever Organizations and SQS do. */
  private static final Duration DISPATCH_LIMIT = Duration.ofSeconds(20);

  private final Wiring wiring;
  private final Monitor monitor;
  private final @Nullable Fleet fleet;
  private final SubscriptionCheck subscriptions;
  private final TableUpkeep upkeep;

  public PollHandler() {
    this(Wiring.fromEnvironment());
  }

  PollHandler(Wiring wiring) {
    this.wiring = wiring;
    this.monitor = wiring.scheduledMonitor();
    this.fleet = wiring.fleet();
    this.subscriptions = wiring.subscriptions();
    this.upkeep = wiring.upkeep();
    wiring.startAfterClients(Preload::pollClasses);
  }

  @Override
  public void handleRequest(InputStream input, OutputStream output, Context context)
      throws IOException {
    Deadline deadline = wiring.deadline(context);
    Fleet.Dispatch dispatch =
        fleet != null
            ? fleet.dispatch(deadline.within(DISPATCH_LIMIT))
            : new Fleet.Dispatch(0, List.of(), null);
    String runId = Wiring.runId(context);
    Monitor.Run run =
        monitor
            .lead(wiring.home, dispatch.faults(), runId, deadline)
            .failing(dispatch.failure())
            .failing(misconfiguration());
    Map<String, Object> summary =
        Summary.of(wiring.home, run, wiring.dryRun)
            .put("queued", dispatch.queued() == 0 ? null : dispatch.queued())
            .toMap();
    wiring.log.poll(run, summary, true, context);
    if (run.poll() != null && !wiring.settings.local()) {
      subscriptions.recheck(run.poll().state());
    }
    if (!wiring.settings.local()) {
      upkeep.run(
          run.poll() == null ? ScopeHead.unpolled(wiring.home) : run.poll().state().head(),
          runId,
          deadline);
    }
    run.requireSuccess();
    output.write(Json.write(summary).getBytes(UTF_8));
  }

  /** The poll has run on the defaults, and still fails, so that the stack's alarms say so too. */
  private @Nullable RuntimeException misconfiguration() {
    return wiring.badSettings.isEmpty()
        ? null
        : new IllegalArgumentException(
            wiring.badSettings.stream().map(BadSetting::error).collect(Collectors.joining("; ")));
  }
}
