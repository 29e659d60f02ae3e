package io.hpmon.cli.command;

import io.hpmon.Internal;
import io.hpmon.cli.source.Selection;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that narrow a command's result to one team or cluster. */
@Internal
public final class SelectionOptions {
  @Option(
      names = "--team",
      paramLabel = "NAME",
      description = "Only this team: its quotas, their clusters, and the plans that they use.")
  private @Nullable String team;

  @Option(
      names = "--cluster",
      paramLabel = "NAME",
      description = "Only this cluster, with its nodes, policy, quotas and plans.")
  private @Nullable String cluster;

  public Selection selection() {
    return new Selection(team, cluster, null);
  }
}
