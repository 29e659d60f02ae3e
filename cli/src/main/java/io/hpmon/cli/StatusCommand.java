package io.hpmon.cli;

import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.view.Table;
import io.hpmon.cli.view.Views;
import io.hpmon.delivery.Envelope;
import io.hpmon.poll.Digests;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "status", description = "Show what a deployed stack knows now.")
final class StatusCommand extends StackCommand {
  @Override
  int call(DeployedStack stack, Instant now) {
    var views = new Views(stack.observe(now, terminal()::progress));
    List<Table> tables =
        List.of(
            views.scopes(),
            views.conditions(),
            views.held(stack.store().held(Digests.MOST).stream().map(Envelope::alert).toList()),
            views.blocks(),
            views.usage(),
            views.governed(),
            views.clusters());
    result(() -> Table.json(tables), () -> tables.forEach(terminal()::table));
    return 0;
  }
}
