package io.hpmon.rules.monitor;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Outcome;
import io.hpmon.model.Watch;
import io.hpmon.rules.engine.Ending;
import io.hpmon.rules.engine.Judge;
import io.hpmon.rules.engine.Review;

/** A scope as a whole, which nothing lists. */
@Internal
public final class MonitorKind implements Judge<Watch> {
  @Override
  public Class<Watch> type() {
    return Watch.class;
  }

  @Override
  public String storedAs() {
    return "watch";
  }

  @Override
  public void review(Review review, Watch watch) {
    Blindness.apply(review);
    review.view().badSettings().forEach(bad -> review.holds(new Misconfigured(watch.scope(), bad)));
  }

  @Override
  public Ending ending(Review review, Watch watch, OpenCondition open) {
    String title =
        open.finding().type() == AlertType.MONITOR_BLIND
            ? "The monitor's reads for " + watch.name() + " work again"
            : "The monitor's setting " + open.finding().name() + " is valid again";
    return new Ending(Outcome.RECOVERED, draft -> draft.title(title));
  }
}
