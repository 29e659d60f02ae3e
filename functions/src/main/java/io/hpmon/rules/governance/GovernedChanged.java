package io.hpmon.rules.governance;

import io.hpmon.model.AlertType;
import io.hpmon.model.Difference;
import io.hpmon.model.Governed;
import io.hpmon.model.Severity;
import io.hpmon.model.Words;
import io.hpmon.review.Draft;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An update of a policy or quota has finished, and has changed its settings. */
record GovernedChanged(
    Governed governed,
    @Nullable String clusterName,
    List<Difference> changes,
    List<QuotaSizes.Cut> cuts)
    implements GovernedFact {
  @Override
  public AlertType type() {
    return isPolicy() ? AlertType.SCHEDULER_CONFIG_CHANGED : AlertType.COMPUTE_QUOTA_CHANGED;
  }

  @Override
  public Severity severity() {
    return cuts.isEmpty() ? Severity.INFO : Severity.WARNING;
  }

  @Override
  public void writeText(Draft draft) {
    String title = cuts.isEmpty() ? "was changed" : "was cut " + inWords(cuts.get(0));
    begin(draft, title, "has new settings:")
        .changes(changes)
        .quote("Modified by", governed.description().modifiedBy())
        .detail("version", governed.version())
        .detail("modifiedBy", governed.description().modifiedBy());
    cuts.forEach(cut -> draft.say("The team's quota was reduced " + inWords(cut) + "."));
    addStep(
        draft, "If this was not planned, review the settings and update them again:", "describe");
  }

  private static String inWords(QuotaSizes.Cut cut) {
    String sizes = "from " + Words.amount(cut.from()) + " to " + Words.amount(cut.to());
    return sizes + " x " + cut.instanceType();
  }
}
