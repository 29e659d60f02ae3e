package io.hpmon.cli.stack;

import io.hpmon.cli.source.DeployedStack;
import io.hpmon.model.Audience;
import io.hpmon.model.Cluster;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Silence;
import io.hpmon.model.Text;
import io.hpmon.model.Tracked;
import io.hpmon.model.Watch;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the conditions that a new silence covers and that have paged already. It does not quiet
 * their incidents.
 */
final class PagedConditions {
  /** {@code command} acknowledges the condition. */
  public record Paged(String key, String type, String condition, String command) {}

  private PagedConditions() {}

  /** Leaves out those that are acknowledged. */
  static List<Paged> coveredBy(Silence silence, List<ScopeState> states, DeployedStack stack) {
    var paged = new ArrayList<Paged>();
    for (ScopeState state : states) {
      for (Tracked tracked : state.resources().values()) {
        for (OpenCondition open : tracked.memory().open().values()) {
          if (open.telling().paged()
              && open.telling().acknowledgement() == null
              && silence.covers(target(state, tracked, open.finding()), silence.from())) {
            Finding finding = open.finding();
            List<String> words =
                List.of(
                    "hpmon",
                    "ack",
                    finding.name(),
                    "--type",
                    finding.type().label(),
                    "--scope",
                    state.scope().id(),
                    "--stack",
                    stack.name(),
                    "--region",
                    stack.home().region(),
                    "--reason",
                    silence.reason());
            paged.add(
                new Paged(
                    finding.key(), finding.type().label(), open.headline(), Text.command(words)));
          }
        }
      }
    }
    return paged;
  }

  /** As in a poll, a silence goes by the clusters and teams of the alert's own scope. */
  private static Silence.Target target(ScopeState state, Tracked tracked, Finding finding) {
    var names = new ArrayList<>(List.of(finding.name(), finding.subject()));
    if (!(tracked.resource() instanceof Watch)) {
      names.add(tracked.resource().arn());
    }
    Audience audience = finding.audience();
    List<String> clusters = state.live(Cluster.class).stream().map(Cluster::name).toList();
    return new Silence.Target(
        state.scope(),
        finding.type(),
        names,
        () ->
            audience.otherAccounts() == null
                ? audience
                : new Audience(
                    List.of(),
                    audience.clusters().stream().filter(clusters::contains).toList(),
                    audience.teams().stream().filter(state.teams()::contains).toList()));
  }
}
