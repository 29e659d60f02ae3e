package io.hpmon.review;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Difference;
import io.hpmon.model.Governed;
import io.hpmon.model.Resource;
import io.hpmon.model.Tracked;
import io.hpmon.model.Transition;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds what changed about a resource, for its history. */
final class Transitions {
  private Transitions() {}

  static @Nullable Transition of(Review review) {
    Tracked before = review.before();
    Resource resource = review.resource();
    String from =
        before == null ? null : before.gone() ? Transition.GONE : before.resource().status();
    String to = review.gone() ? Transition.GONE : resource.status();
    if (before != null && before.resource().equals(resource) && Objects.equals(from, to)) {
      return null;
    }
    // A resource that is gone loses every value, so its last transition records its final settings.
    List<Difference> changes =
        Difference.between(
            before == null || before.gone() ? Map.of() : before.resource().facts(),
            review.gone() ? Map.of() : resource.facts());
    if (changes.isEmpty() && Objects.equals(from, to)) {
      return null;
    }
    return new Transition(
        review.view().scope(),
        resource.kind(),
        resource.arn(),
        resource.name(),
        review.now(),
        from,
        to,
        changes,
        !review.gone() && resource instanceof Governed governed ? author(governed) : null);
  }

  /**
   * AWS does not say who deleted a policy or quota, and an old description may name someone else.
   */
  private static @Nullable String author(Governed governed) {
    if (governed.stale() || String.valueOf(governed.status()).startsWith("Delet")) {
      return null;
    }
    Governed.Description description = governed.description();
    return description.modifiedBy() != null || requireNonNullElse(governed.version(), 1) > 1
        ? description.modifiedBy()
        : description.createdBy();
  }
}
