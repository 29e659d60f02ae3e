package io.hpmon.poll;

import io.hpmon.model.Cluster;
import io.hpmon.model.Governed;
import io.hpmon.model.Kind;
import io.hpmon.model.Plan;
import io.hpmon.model.Resource;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** When a Describe call is worth making, and what is known without one. */
final class Descriptions {
  /** Why a resource is described, the most pressing first. */
  enum Need {
    NEW_FAILURE,
    MISSING,
    CHANGED,
    REFRESH,
    NONE
  }

  private Descriptions() {}

  /** The listing's entry, with what still holds of the stored description. */
  static Resource known(Resource listed, @Nullable Resource stored) {
    if (listed instanceof Governed governed) {
      return known(governed, (Governed) stored);
    }
    if (listed instanceof Plan plan && stored instanceof Plan before) {
      return plan.with(before.health());
    }
    if (listed instanceof Cluster cluster && stored instanceof Cluster before) {
      boolean sameStatus = Objects.equals(cluster.status(), before.status());
      return new Cluster(
          cluster.arn(),
          cluster.name(),
          cluster.status(),
          sameStatus ? before.failureMessage() : null,
          before.layout());
    }
    return listed;
  }

  static Need need(Resource known, Instant now) {
    if (known instanceof Governed governed) {
      if (governed.deleted()) {
        return Need.NONE;
      }
      if (governed.stale()) {
        return governed.failed() ? Need.NEW_FAILURE : Need.CHANGED;
      }
      return governed.atRest() ? Need.NONE : Need.REFRESH;
    }
    if (known instanceof Plan plan) {
      return plan.active(now) ? Need.REFRESH : Need.NONE;
    }
    return "Failed".equals(known.status()) ? Need.NEW_FAILURE : Need.REFRESH;
  }

  /** What Describe said, in a form that the next listing can be compared with. */
  static Resource described(Resource known, Resource described) {
    if (known instanceof Governed listed && described instanceof Governed governed) {
      // A quota setting that only Describe shows must not look like a change.
      boolean listedSettings =
          listed.kind() == Kind.COMPUTE_QUOTA
              && Objects.equals(listed.version(), governed.version());
      return governed
          .modified(listed.modifiedAt())
          .with(
              listedSettings ? listed.settings() : governed.settings(),
              governed.description(),
              false);
    }
    // The listing has all else, and one source keeps the blocks' identities steady.
    return known instanceof Plan listed && described instanceof Plan plan
        ? listed.with(plan.health())
        : described;
  }

  /** Whether it had already come to its end, so that its absence needs no confirming. */
  static boolean finished(Resource stored, Instant now) {
    return (stored instanceof Governed governed && governed.deleted())
        || (stored instanceof Plan plan && !plan.hasTimeLeft(now));
  }

  private static Governed known(Governed listed, @Nullable Governed stored) {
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
}
