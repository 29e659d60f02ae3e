package io.hpmon.rules.governance;

import io.hpmon.Internal;
import io.hpmon.model.Governed;
import io.hpmon.model.Kind;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.rules.engine.Ending;
import io.hpmon.rules.engine.ListedKind;
import io.hpmon.rules.engine.Need;
import io.hpmon.rules.engine.Review;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Scheduler configs and compute quotas. */
@Internal
public final class GovernanceKind implements ListedKind<Governed> {
  @Override
  public Class<Governed> type() {
    return Governed.class;
  }

  @Override
  public String storedAs() {
    return "governed";
  }

  @Override
  public Governed merge(Governed listed, @Nullable Governed stored) {
    boolean policy = listed.kind() == Kind.SCHEDULER_CONFIG;
    if (stored == null) {
      return listed.with(listed.settings(), listed.description(), policy || !listed.atRest());
    }
    if (listed.version() != null
        && stored.version() != null
        && listed.version() < stored.version()) {
      // The listing lags behind what Describe has already said.
      return stored.with(stored.settings(), stored.description(), true);
    }
    Map<String, Object> settings = policy ? stored.settings() : listed.settings();
    boolean sameState =
        Objects.equals(listed.status(), stored.status())
            && Objects.equals(listed.version(), stored.version());
    boolean sameEntry =
        sameState
            && Objects.equals(listed.modifiedAt(), stored.modifiedAt())
            && settings.equals(stored.settings())
            && listed.name().equals(stored.name());
    return listed.with(
        settings,
        sameState ? stored.description() : Governed.Description.NONE,
        stored.stale() || !sameEntry);
  }

  @Override
  public Need need(Governed known, @Nullable Governed stored, Memory memory, Instant now) {
    if (known.deleted()) {
      return Need.NONE;
    }
    if (known.stale()) {
      return known.failed() ? Need.NEW_FAILURE : Need.CHANGED;
    }
    return known.atRest() ? Need.NONE : Need.REFRESH;
  }

  @Override
  public Governed described(Governed listed, Governed described) {
    // A quota setting that only Describe shows must not look like a change.
    boolean listedSettings =
        listed.kind() == Kind.COMPUTE_QUOTA
            && Objects.equals(listed.version(), described.version());
    return described
        .modified(listed.modifiedAt())
        .with(
            listedSettings ? listed.settings() : described.settings(),
            described.description(),
            false);
  }

  @Override
  public boolean finished(Governed stored, Instant now) {
    return stored.deleted();
  }

  @Override
  public boolean deniedMeansGone() {
    return false;
  }

  @Override
  public void review(Review review, Governed governed) {
    new GovernanceRules(review, governed).apply();
  }

  @Override
  public Ending ending(Review review, Governed governed, OpenCondition open) {
    if (review.gone() || governed.deleted()) {
      return Ending.gone(governed);
    }
    return open.finding().type() == GovernedStuck.typeFor(governed)
        ? draft ->
            draft.title(
                governed.kind().noun()
                    + " "
                    + governed.name()
                    + " has moved on to "
                    + governed.status())
        : Ending.recovered(governed);
  }
}
