package io.hpmon.review;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Resource;
import io.hpmon.model.Words;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.alert.Detail;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@code monitor.unknown-status}, which any kind may raise.
 *
 * @param part what has the status, such as a group; empty for the resource itself
 * @param details identify that part
 */
@Internal
public record UnknownStatus(
    AlertSubject about,
    Resource resource,
    String part,
    String status,
    Map<String, Object> details,
    Audience audience)
    implements Fact {
  /** Whether this version knows {@code status}. If not, one notice says so. */
  public static boolean known(
      Review review, Set<String> known, String part, @Nullable String status) {
    if (status != null && !known.contains(status)) {
      of(review.resource(), part, status).report(review, false);
    }
    return status != null && known.contains(status);
  }

  public static UnknownStatus of(Resource resource, String part, String status) {
    return new UnknownStatus(
        AlertSubject.of(resource), resource, part, status, Map.of(), Audience.NONE);
  }

  /** Sends the notice once for each status. If it is {@code past}, it is only marked as sent. */
  public void report(Review review, boolean past) {
    review.noticeOnce("unknown|" + part, status, past, this);
  }

  @Override
  public AlertType type() {
    return AlertType.MONITOR_UNKNOWN_STATUS;
  }

  @Override
  public AlertSubject subject() {
    return about.withPart(part);
  }

  @Override
  public void writeText(Draft draft) {
    String name = Words.named(resource);
    draft
        .details(details)
        .title(name + " has an unknown status: " + status)
        .say(
            name
                + " has the status "
                + status
                + (part.isEmpty() ? "" : " for " + part)
                + ", which this version of the monitor does not know. Its open alerts stay open.")
        .detail(Detail.STATUS, status)
        .step("Check in the console whether the resource needs action.")
        .step("Upgrade the monitor.");
  }
}
