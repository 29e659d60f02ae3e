package io.hpmon.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import io.hpmon.delivery.Courier;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Receipt;
import io.hpmon.model.Fields;
import io.hpmon.model.ScopeState;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;

/** {@code DigestFunction}: one message per scheduled time, through the outbox. */
public final class DigestHandler implements RequestStreamHandler {
  private static final int LOADS_AT_ONCE = 8;

  private final Wiring wiring;
  private final Courier courier;

  public DigestHandler() {
    this(Wiring.fromEnvironment());
  }

  DigestHandler(Wiring wiring) {
    this.wiring = wiring;
    this.courier = wiring.courier();
  }

  @Override
  public void handleRequest(InputStream input, OutputStream output, Context context)
      throws IOException {
    Deadline deadline = wiring.deadline(context);
    Instant scheduled = scheduledTime(new String(input.readAllBytes(), UTF_8));
    if (wiring.dryRun) {
      wiring.poll(null).run(wiring.home, List.of(), deadline);
    }
    boolean fresh = wiring.digests().post(wiring.home, states(), scheduled);
    Receipt receipt =
        courier.deliver(courier.forPeople(Lane::digest), Wiring.runId(context), deadline);
    wiring.store.dropCovered();
    wiring.unreadableItemReporter().report(wiring.home, deadline);
    Map<String, Object> summary =
        new Fields()
            .put("scheduled", scheduled)
            .put("outcome", fresh ? "recorded" : "repeat")
            .put("dryRun", wiring.dryRun ? Log.DRY_RUN : null)
            .toMap();
    wiring.log.line("INFO", "digest", context, summary);
    receipt.requireClean();
    if (!wiring.settings.local()) {
      wiring.subscriptions().run();
    }
    output.write(Json.write(summary).getBytes(UTF_8));
  }

  private List<ScopeState> states() {
    return wiring.tasks.map(wiring.store.watched(wiring.home), LOADS_AT_ONCE, wiring.store::load);
  }

  /**
   * The scheduled time, to the minute. An invocation by hand has none, and uses the current time.
   */
  private Instant scheduledTime(String payload) {
    try {
      return Instant.parse(Json.parse(payload).require("time")).truncatedTo(ChronoUnit.MINUTES);
    } catch (IllegalArgumentException | DateTimeException e) {
      ErrorLog.log("reading the scheduled time, so the digest is for now", e);
      return wiring.time.now().truncatedTo(ChronoUnit.MINUTES);
    }
  }
}
