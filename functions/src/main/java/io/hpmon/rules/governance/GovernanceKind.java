package io.hpmon.rules.governance;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Governed;
import io.hpmon.model.Kind;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.alert.ConditionOutcome;
import io.hpmon.review.DescribeReason;
import io.hpmon.review.Ending;
import io.hpmon.review.ListedKind;
import io.hpmon.review.Review;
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
  public boolean disagrees(Governed listed, Governed stored) {
    return !Objects.equals(listed.status(), stored.status())
        || !Objects.equals(listed.version(), stored.version())
        || !listed.settings().equals(stored.settings());
  }

  /** A deletion is final, and a new failure must be reported without waiting for Describe. */
  @Override
  public boolean trustWithoutDescribe(
      Governed listed, Governed stored, Memory memory, Instant now) {
    boolean laterVersion =
        listed.version() != null && stored.version() != null && listed.version() > stored.version();
    AlertType failure = new GovernedFailed(listed, null).type();
    return !stored.deleted()
        && (listed.deleted()
            || (listed.failed()
                && (laterVersion || !ListedKind.failedRecently(memory, failure, now))));
  }

  @Override
  public DescribeReason describeReason(
      Governed listed, @Nullable Governed stored, Memory memory, Instant now) {
    if (listed.deleted()) {
      return DescribeReason.NONE;
    }
    if (listed.stale()) {
      return listed.failed() ? DescribeReason.NEW_FAILURE : DescribeReason.CHANGED;
    }
    return listed.atRest() ? DescribeReason.NONE : DescribeReason.REFRESH;
  }

  @Override
  public Governed described(Governed listed, @Nullable Governed stored, Governed described) {
    return described
        .modified(listed.modifiedAt())
        .with(
            listed.kind() == Kind.COMPUTE_QUOTA
                ? quotaSettings(listed, stored, described)
                : described.settings(),
            described.description(),
            false);
  }

  /**
   * A quota's settings are always stored in the listing's form, so that a setting which only
   * Describe returns never looks like a change. Describe only decides whether the listed or the
   * stored settings are current.
   */
  private static Map<String, Object> quotaSettings(
      Governed listed, @Nullable Governed stored, Governed described) {
    if (stored == null) {
      return listed.settings();
    }
    var actual = described.settings().entrySet();
    boolean listingIsCurrent =
        Objects.equals(listed.version(), described.version())
            && actual.containsAll(listed.settings().entrySet());
    boolean storedIsMoreComplete =
        actual.containsAll(stored.settings().entrySet())
            && stored.settings().size() > listed.settings().size();
    return listingIsCurrent && !storedIsMoreComplete ? listed.settings() : stored.settings();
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
    if (open.finding().type() != GovernedStuck.typeFor(governed)) {
      return Ending.recovered(governed);
    }
    if (governed.atRest()) {
      return Ending.of(
          ConditionOutcome.RECOVERED, governed, "has finished and is " + governed.status());
    }
    return Ending.of(
        ConditionOutcome.SUPERSEDED,
        governed,
        governed.failed()
            ? "was stuck, and has now failed"
            : "was stuck, and is now " + governed.status() + " and still changing");
  }
}
