package io.hpmon.cli.stack;

import io.hpmon.Internal;
import io.hpmon.cli.source.DeployedStack;
import io.hpmon.model.Alert;
import io.hpmon.model.Fields;
import io.hpmon.model.Severity;
import io.hpmon.model.Words;
import io.hpmon.poll.Notices;
import io.hpmon.rules.TestAlert;
import io.hpmon.support.Deadline;
import io.hpmon.support.Time;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "test-alert",
    description =
        "Put a test alert in the outbox. The next poll sends it to every topic and route.")
@Internal
public final class TestAlertCommand extends StackCommand {
  @Option(
      names = "--severity",
      paramLabel = "LEVEL",
      description =
          "info, warning or critical (the default, which every EmailSeverity lets through).")
  private Severity severity = Severity.CRITICAL;

  @Option(
      names = "--wait",
      description =
          "Wait until the alert has been sent, and name the topics and routes that accepted it.")
  private boolean await;

  @Override
  int call(DeployedStack stack, Instant now) {
    Alert alert = TestAlert.of(stack.home(), severity, stack.aws().caller().arn(), now);
    new Notices(stack.monitorStore(), stack.routing(), Notices.NO_LOOKUPS, Time.SYSTEM).post(alert);
    String within = Words.span(stack.settings().pollInterval());
    String result = "is in the outbox. The next poll sends it, within " + within;
    List<String> accepted = List.of();
    if (await) {
      terminal().note("The next poll is due within " + within + ".");
      accepted =
          new TestAlertWait(stack.monitorStore(), stack.routing(), alert, terminal()::note)
              .until(Deadline.in(Time.SYSTEM, stack.settings().pollInterval().plusMinutes(3)));
      boolean noRoute =
          stack.routing().routes()
              && accepted.stream().noneMatch(name -> name.startsWith("route "));
      result =
          "was accepted by "
              + Words.list(accepted)
              + (noRoute
                  ? ". No route matched it: hpmon routes check shows which alerts each route gets"
                  : "");
    }
    printMessage(
        new Fields().put("id", alert.id()).put("sent", await).put("acceptedBy", accepted).toMap(),
        "Test alert " + alert.id() + " " + result + ".");
    return 0;
  }
}
