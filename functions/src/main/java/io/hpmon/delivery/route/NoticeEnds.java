package io.hpmon.delivery.route;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.model.Alert;
import io.hpmon.model.Text;
import io.hpmon.model.alert.ConditionOutcome;
import java.time.Instant;

/**
 * The resolutions of notices, which the monitor does not raise by itself. Some services need one to
 * close the alert. It waits in the route's lane until its time.
 */
@Internal
public final class NoticeEnds {
  /** It sorts first, so an end that is due goes before a new notice with the same key. */
  private static final String PREFIX = "!end#";

  private NoticeEnds() {}

  /** Its position depends only on the key, so a notice that is sent again moves its end. */
  static Envelope of(Lane lane, Alert notice, Instant at) {
    var end =
        new Alert(
            Text.hash(notice.id()),
            notice.scope(),
            at,
            Alert.State.RESOLVED,
            false,
            notice.finding(),
            ConditionOutcome.RECOVERED,
            notice.handling(),
            notice.accountName());
    return new Envelope(lane, PREFIX + Text.hash(notice.key()), end);
  }

  static boolean made(Envelope envelope) {
    return envelope.sequence().startsWith(PREFIX);
  }

  /** Whether this is the end of a notice whose time has not come, and so is no backlog. */
  public static boolean notDue(Envelope envelope, Instant now) {
    return made(envelope) && now.isBefore(envelope.alert().time());
  }
}
