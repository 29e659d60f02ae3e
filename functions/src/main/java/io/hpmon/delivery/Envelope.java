package io.hpmon.delivery;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.Fields;
import io.hpmon.model.Finding;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.Text;
import io.hpmon.model.alert.Detail;
import java.util.List;
import java.util.Locale;

/**
 * One alert that waits for one destination.
 *
 * @param sequence orders the alerts of a scope as they were stored
 * @param position the sort key in the lane, as stored, even if this version would choose another
 * @param retryRound 0 unless the alert has waited through a refusal. Routes try the lowest round
 *     first
 */
public record Envelope(Lane lane, String sequence, Alert alert, String position, int retryRound) {
  public Envelope(Lane lane, String sequence, Alert alert, String position) {
    this(lane, sequence, alert, position, 0);
  }

  /**
   * Alert types that can be critical sort first. The position depends on the type and not on this
   * alert's severity, so that the alerts of one key stay in order.
   */
  public Envelope(Lane lane, String sequence, Alert alert) {
    this(lane, sequence, alert, urgency(alert) + "#" + sequence);
  }

  /**
   * An envelope for each topic that the alert goes to.
   *
   * @deprecated It leaves out the routes.
   */
  @Deprecated
  public static List<Envelope> all(Alert alert, String sequence, boolean chat) {
    return all(alert, sequence, new Routing(chat, false));
  }

  @Internal
  public Envelope with(Alert other) {
    return new Envelope(lane, sequence, other, position, retryRound);
  }

  @Internal
  public Envelope inRetryRound(int round) {
    return new Envelope(lane, sequence, alert, position, round);
  }

  /** An envelope for each lane in which the alert waits. */
  @Internal
  public static List<Envelope> all(Alert alert, String sequence, Routing routing) {
    return routing.lanes(alert).stream()
        .map(
            lane -> new Envelope(lane, sequence, lane.equals(Lane.HELD) ? forDigest(alert) : alert))
        .toList();
  }

  /**
   * The digest gives only titles and counts, and a smaller item costs less to write and to read.
   */
  private static Alert forDigest(Alert alert) {
    Finding finding = alert.finding();
    var details =
        new Fields().put(Detail.INSTANCE_ID.name(), Detail.INSTANCE_ID.of(finding).orElse(null));
    // A condition's key says whether it is still open. A notice's only tells it from others.
    String key = alert.state() == Alert.State.NOTICE ? Text.hash(finding.key()) : finding.key();
    return alert.with(
        new Finding(
            finding.type(),
            key,
            "",
            finding.name(),
            finding.severity(),
            finding.title(),
            "",
            List.of(),
            details.toMap(),
            finding.audience()));
  }

  private static int urgency(Alert alert) {
    return switch (alert.finding().type().highest()) {
      case CRITICAL -> 0;
      case WARNING -> 1;
      case INFO -> 2;
    };
  }

  /** The start of the sequences of the alerts that a scope stored at one revision. */
  @Internal
  public static String sequenceOf(ScopeHead head) {
    return String.format(Locale.ROOT, "%s#%012d#", head.scope().id(), head.revision());
  }

  /** Envelopes for a notice from outside a poll. It has no revision, so its time orders it. */
  @Internal
  public static List<Envelope> ofNotice(Alert notice, Routing routing) {
    return all(
        notice,
        notice.scope().id() + "#at-" + notice.time().toEpochMilli() + "#" + notice.id(),
        routing);
  }
}
