package io.hpmon.rules.governance;

import io.hpmon.model.AlertType;
import io.hpmon.model.Difference;
import io.hpmon.model.Governed;
import io.hpmon.rules.engine.Draft;
import java.util.List;

/** It is at rest, with other settings than at its last rest. */
record GovernedChanged(OnCluster about, List<Difference> changes) implements GovernedFact {
  @Override
  public AlertType type() {
    return about.policy() ? AlertType.SCHEDULER_CONFIG_CHANGED : AlertType.COMPUTE_QUOTA_CHANGED;
  }

  @Override
  public void word(Draft draft) {
    Governed governed = about.governed();
    about
        .begin(draft, "was changed", "has new settings:")
        .changes(changes)
        .quote("Modified by", governed.description().modifiedBy())
        .detail("version", governed.version())
        .detail("modifiedBy", governed.description().modifiedBy());
    about.call(
        draft, "If this was not planned, review the settings and update them again:", "describe");
  }
}
