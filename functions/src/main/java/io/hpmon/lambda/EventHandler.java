package io.hpmon.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Fields;
import io.hpmon.model.Text;
import io.hpmon.poll.Notices;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code EventFunction}: stores an event, and leaves it to the next poll to triage and send. */
public final class EventHandler implements RequestStreamHandler {
  private final Wiring wiring;
  private final Notices notices;

  public EventHandler() {
    this(Wiring.fromEnvironment());
  }

  EventHandler(Wiring wiring) {
    this.wiring = wiring;
    this.notices = wiring.notices();
  }

  @Override
  public void handleRequest(InputStream input, OutputStream output, Context context)
      throws IOException {
    Map<String, Object> summary =
        handle(new String(input.readAllBytes(), UTF_8))
            .put("dryRun", wiring.dryRun ? Log.DRY_RUN : null)
            .toMap();
    wiring.log.line(summary.containsKey("cause") ? "WARN" : "INFO", "event", context, summary);
    if (wiring.dryRun) {
      wiring.courier().deliverAll(List.of(), Wiring.runId(context), wiring.deadline(context));
    }
    output.write(Json.write(summary).getBytes(UTF_8));
  }

  /** A dry run has no later poll, so it makes the alert at once. */
  private boolean store(ClusterEvent event) {
    return wiring.dryRun ? notices.record(wiring.home, event) : notices.receive(wiring.home, event);
  }

  private Fields handle(String payload) {
    Optional<ClusterEvent> event;
    try {
      event = HyperPodEvents.parse(payload);
    } catch (IllegalArgumentException e) {
      ErrorLog.log("reading an event", e);
      // The invocation succeeds, because a retry would fail in the same way.
      return new Fields()
          .put("outcome", "malformed")
          .put("cause", e.getMessage())
          .put("payload", Text.clip(payload, 2000));
    }
    return new Fields()
        .put("outcome", event.map(one -> store(one) ? "recorded" : "repeat").orElse("ignored"));
  }
}
