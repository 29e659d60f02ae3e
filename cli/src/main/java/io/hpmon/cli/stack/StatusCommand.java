package io.hpmon.cli.stack;

import io.hpmon.Internal;
import io.hpmon.cli.command.SelectionOptions;
import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.StatusSummary;
import io.hpmon.cli.view.Views;
import io.hpmon.delivery.Envelope;
import io.hpmon.model.Alert;
import io.hpmon.poll.DigestWriter;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "status", description = "Show what a deployed stack knows now.")
@Internal
public final class StatusCommand extends StackCommand {
  @Mixin private SelectionOptions only = new SelectionOptions();

  @Override
  int call(DeployedStack stack, Instant now) {
    Observation observation = stack.observe(now, terminal()::progress);
    if (observation.states().get(0).head().polledAt() == null) {
      terminal()
          .note("Note: the stack has not polled yet, so it has nothing to show. See hpmon doctor.");
    }
    Observation shown = observation.only(only.selection());
    var views = new Views(shown);
    List<Alert> held =
        stack.monitorStore().held(DigestWriter.MOST).stream()
            .map(Envelope::alert)
            .filter(shown::shows)
            .toList();
    printTables(
        List.of(
            views.scopes(),
            views.conditions(),
            views.held(held),
            views.blocks(),
            views.usage(),
            views.governed(),
            views.clusters()));
    if (!root().json()) {
      terminal().line("", StatusSummary.of(shown, held.size()));
    }
    return 0;
  }
}
