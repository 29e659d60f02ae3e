package io.hpmon.cli.view;

import io.hpmon.Internal;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Cell.Tone;
import io.hpmon.delivery.Headline;
import io.hpmon.model.Alert;
import io.hpmon.model.Attention;
import io.hpmon.model.Reason;
import java.util.List;

/** The present state as tables. */
public final class Views {
  private final Observation seen;

  public Views(Observation seen) {
    this.seen = seen;
  }

  public static Cell headline(Alert alert) {
    Reason reason = alert.reason();
    if (alert.attention() == Attention.DIGEST && reason != null) {
      return Cell.of(Headline.of(alert) + heldBack(reason), Tone.PLAIN);
    }
    return Cell.of(
        Headline.of(alert),
        alert.goodNews()
            ? Tone.GOOD
            : alert.state() == Alert.State.RESOLVED ? Tone.PLAIN : Tone.of(alert.severity()));
  }

  public Table scopes() {
    return new MonitorViews(seen).scopes();
  }

  public Table conditions() {
    return scoped(new MonitorViews(seen).conditions());
  }

  static String heldBack(Reason reason) {
    return " (held back: " + reason.words() + ")";
  }

  /** What waits for the next digest. */
  @Internal
  public Table held(List<Alert> alerts) {
    return scoped(new MonitorViews(seen).held(alerts));
  }

  /** The blocks with time left, by end; then those whose times AWS does not give. */
  public Table blocks() {
    return scoped(new PlanViews(seen).blocks());
  }

  public Table usage() {
    return scoped(new PlanViews(seen).usage());
  }

  /** The plans that AWS would extend now. */
  @Internal
  public Table renewals() {
    return scoped(new PlanViews(seen).renewals());
  }

  public Table governed() {
    return scoped(new GovernanceViews(seen).governed());
  }

  /** A row per instance group. */
  public Table clusters() {
    return scoped(new ClusterViews(seen).clusters());
  }

  /** For each cluster and instance type: what quotas promise, and what is there to give. */
  public Table quotasAgainstCapacity() {
    return scoped(new GovernanceViews(seen).quotasAgainstCapacity());
  }

  private Table scoped(Table table) {
    return table.scoped(seen.states().size() > 1);
  }
}
