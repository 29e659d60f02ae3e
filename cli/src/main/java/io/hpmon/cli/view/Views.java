package io.hpmon.cli.view;

import io.hpmon.Internal;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Cell.Tone;
import io.hpmon.delivery.Headline;
import io.hpmon.model.Alert;
import io.hpmon.model.triage.Attention;
import io.hpmon.model.triage.HoldReason;
import java.util.List;

/** The present state as tables. */
public final class Views {
  private final Observation observation;

  public Views(Observation observation) {
    this.observation = observation;
  }

  public static Cell headline(Alert alert) {
    HoldReason reason = alert.reason();
    if (alert.attention() == Attention.DIGEST && reason != null) {
      return Cell.of(Headline.of(alert) + heldBackSuffix(reason), Tone.PLAIN);
    }
    return Cell.of(
        Headline.of(alert),
        alert.recovered()
            ? Tone.GOOD
            : alert.state() == Alert.State.RESOLVED ? Tone.PLAIN : Tone.of(alert.severity()));
  }

  public Table scopes() {
    return new MonitorTables(observation).scopes();
  }

  public Table conditions() {
    return new MonitorTables(observation).conditions();
  }

  static String heldBackSuffix(HoldReason reason) {
    return " (held back: " + reason.words() + ")";
  }

  /** The alerts that wait for the next digest. */
  @Internal
  public Table held(List<Alert> alerts) {
    return new MonitorTables(observation).held(alerts);
  }

  /** The blocks that have not ended, ordered by their end. Blocks without times come last. */
  public Table blocks() {
    return new CapacityTables(observation).blocks();
  }

  public Table usage() {
    return new CapacityTables(observation).usage();
  }

  /** The plans that AWS would extend now. */
  @Internal
  public Table renewals() {
    return new CapacityTables(observation).renewals();
  }

  public Table governed() {
    return new GovernanceTables(observation).policiesAndQuotas();
  }

  /** A row per instance group. */
  public Table clusters() {
    return ClusterTable.of(observation);
  }

  /**
   * Compares the instances that quotas promise with those running, by cluster and instance type.
   */
  public Table quotasAgainstCapacity() {
    return new GovernanceTables(observation).quotasAgainstCapacity();
  }
}
