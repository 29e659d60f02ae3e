package io.hpmon.rules.engine;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Resource;
import io.hpmon.model.Subject;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * {@code monitor.unknown-status}, which any kind may raise.
 *
 * @param part what has the status; empty for the resource itself
 * @param context adds the details of that part
 */
@Internal
public record UnknownStatus(
    Subject about, Resource resource, String part, String status, Consumer<Draft> context)
    implements Fact {
  /** Whether this version knows {@code status}. If not, it says so, once. */
  public static boolean known(
      Review review, Set<String> known, String part, @Nullable String status) {
    return known(review, known, part, status, false, Subject.of(review.resource()), draft -> {});
  }

  /** The same, for a status that may be {@code past} caring about, or whose subject is a block. */
  public static boolean known(
      Review review,
      Set<String> known,
      String part,
      @Nullable String status,
      boolean past,
      Subject about,
      Consumer<Draft> context) {
    if (status == null || known.contains(status)) {
      return status != null;
    }
    review.once(
        "unknown|" + part,
        status,
        past,
        new UnknownStatus(about, review.resource(), part, status, context));
    return false;
  }

  @Override
  public AlertType type() {
    return AlertType.MONITOR_UNKNOWN_STATUS;
  }

  @Override
  public Subject subject() {
    return about.part(part);
  }

  @Override
  public void word(Draft draft) {
    String name = resource.kind().noun() + " " + resource.name();
    context.accept(draft);
    draft
        .title(name + " has an unknown status: " + status)
        .say(
            name
                + " has the status "
                + status
                + (part.isEmpty() ? "" : " for " + part)
                + ", which this version of the monitor does not know. Its open alerts stay open.")
        .detail("status", status)
        .step("Look at it in the console to see whether it needs action.")
        .step("Upgrade the monitor.");
  }
}
