package io.hpmon.cli;

import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.source.Problem;
import io.hpmon.cli.source.Times;
import io.hpmon.cli.view.HistoryViews;
import io.hpmon.delivery.EventFormat;
import io.hpmon.model.Alert;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.Transition;
import io.hpmon.poll.Store;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "history",
    description = "Show a deployed stack's transitions and alerts, oldest first.")
final class HistoryCommand extends StackCommand {
  @Option(
      names = "--resource",
      paramLabel = "NAME",
      description = "Only this resource: its name, id or ARN.")
  private @Nullable String resource;

  @Option(
      names = "--scope",
      paramLabel = "SCOPE",
      description = "Only this account, Region or account/region.")
  private @Nullable String scope;

  @Option(
      names = "--since",
      paramLabel = "WHEN",
      description = "A duration back from now, such as 36h, or a time (default: 7d).")
  private String since = "7d";

  @Override
  int call(DeployedStack stack, Instant now) {
    Instant from = Times.since(since, now);
    List<Scope> scopes =
        stack.store().scopes().stream()
            .map(ScopeHead::scope)
            .filter(one -> scope == null || one.goesBy(scope))
            .toList();
    if (scopes.isEmpty() && scope != null) {
      throw new Problem("the stack has never polled " + scope + ": hpmon status lists its scopes");
    }
    List<Store.History> parts =
        stack.each(
            scopes, "history", terminal()::progress, one -> stack.store().history(one, from, now));
    List<Transition> transitions =
        parts.stream()
            .flatMap(part -> part.transitions().stream())
            .filter(one -> wanted(one.name(), one.arn()))
            .sorted(Comparator.comparing(Transition::seenAt))
            .toList();
    List<Alert> alerts =
        parts.stream()
            .flatMap(part -> part.alerts().stream())
            .filter(this::wanted)
            .sorted(Comparator.comparing(Alert::time))
            .toList();
    var views = new HistoryViews(stack.zone(), scopes.size() > 1);
    result(
        () ->
            new TreeMap<>(
                Map.of(
                    "transitions",
                    transitions.stream().map(HistoryViews::json).toList(),
                    "alerts",
                    alerts.stream().map(EventFormat::event).toList())),
        () -> {
          terminal()
              .table(
                  views.transitions(
                      "Transitions", transitions, resource == null ? 3 : Integer.MAX_VALUE));
          terminal().table(views.alerts(alerts));
        });
    return 0;
  }

  private boolean wanted(Alert alert) {
    Finding finding = alert.finding();
    return wanted(finding.name(), finding.subject())
        || (finding.details().get("planArn") instanceof String plan
            && wanted(finding.name(), plan));
  }

  private boolean wanted(String name, String arn) {
    return resource == null
        || resource.equals(name)
        || resource.equals(arn)
        || arn.endsWith("/" + resource);
  }
}
