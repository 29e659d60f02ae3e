package io.hpmon.cli.stack;

import io.hpmon.Internal;
import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.source.Problem;
import io.hpmon.model.Alert;
import io.hpmon.model.Fields;
import io.hpmon.model.Severity;
import io.hpmon.model.Words;
import io.hpmon.poll.Notices;
import io.hpmon.rules.TestAlert;
import io.hpmon.support.Deadline;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "test-alert",
    description =
        "Put a test alert in the outbox, for the next poll to send to every topic and route.")
@Internal
public final class TestAlertCommand extends StackCommand {
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(2);

  @Option(
      names = "--severity",
      paramLabel = "LEVEL",
      description =
          "info, warning or critical (the default, which every EmailSeverity lets through).")
  private Severity severity = Severity.CRITICAL;

  @Option(names = "--wait", description = "Wait until every topic and route has accepted it.")
  private boolean await;

  @Override
  int call(DeployedStack stack, Instant now) {
    Alert alert = TestAlert.of(stack.home(), severity, stack.aws().caller().arn(), now);
    new Notices(stack.monitorStore(), stack.routing(), Notices.NO_LOOKUPS, Time.SYSTEM).post(alert);
    String within = Words.span(stack.settings().pollInterval());
    String result = "is in the outbox. The next poll sends it, within " + within;
    if (await) {
      terminal().note("Waiting for the next poll, due within " + within + "...");
      awaitDelivery(stack, alert);
      boolean routes = !stack.settings().routesSecret().isEmpty();
      result =
          "was accepted by every topic"
              + (routes ? ", and every route that takes its severity" : "");
    }
    printMessage(
        new Fields().put("id", alert.id()).put("sent", await).toMap(),
        "Test alert " + alert.id() + " " + result + ".");
    return 0;
  }

  private static void awaitDelivery(DeployedStack stack, Alert alert) {
    Deadline deadline = Deadline.in(Time.SYSTEM, stack.settings().pollInterval().plusMinutes(3));
    while (stack.undelivered().stream()
        .anyMatch(envelope -> envelope.alert().id().equals(alert.id()))) {
      if (deadline.passed()) {
        throw new Problem("the test alert is still in the outbox: run hpmon doctor to see why");
      }
      Time.SYSTEM.sleep(CHECK_INTERVAL);
    }
  }
}
