package io.hpmon.delivery;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Text;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;

/** The line that tells someone whether to get up. */
public final class Headline {
  private Headline() {}

  /** As in "[WARNING] Plan llm has expired". */
  public static String of(Alert alert) {
    return tag(alert) + alert.finding().title();
  }

  /** For a whole message, in at most {@code limit} chars. A long name gives way first. */
  @Internal
  public static String of(List<Alert> alerts, int limit) {
    Alert lead = lead(alerts);
    String more = alerts.size() == 1 ? "" : " (+" + (alerts.size() - 1) + " more)";
    String name = Text.line(lead.finding().name());
    String line = of(lead);
    int excess = line.length() + more.length() - limit;
    if (excess > 0 && name.length() > 20) {
      line = line.replace(name, Text.clip(name, Math.max(20, name.length() - excess)));
    }
    return Text.clip(line, limit - more.length()) + more;
  }

  /** The worst of what still stands, so that an old firing does not outshout its own resolution. */
  @Internal
  public static Alert lead(List<Alert> alerts) {
    var latest = new LinkedHashMap<String, Alert>();
    alerts.forEach(alert -> latest.put(alert.key(), alert));
    Alert worst =
        Collections.max(
            latest.values(),
            Comparator.comparing((Alert alert) -> alert.state() != Alert.State.RESOLVED)
                .thenComparing(Alert::severity));
    // A recovery is never hidden behind a lesser notice.
    return latest.values().stream()
        .filter(
            alert ->
                alert.recovered()
                    && worst.state() == Alert.State.NOTICE
                    && alert.severity().compareTo(worst.severity()) > 0)
        .max(Comparator.comparing(Alert::severity))
        .orElse(worst);
  }

  private static String tag(Alert alert) {
    if (alert.finding().type() == AlertType.MONITOR_DIGEST) {
      return "[DIGEST] ";
    }
    return switch (alert.state()) {
      case RESOLVED -> alert.recovered() ? "[RESOLVED] " : "[ENDED] ";
      case REMINDER -> "[" + alert.severity() + "] Still open: ";
      case FIRING, NOTICE -> "[" + alert.severity() + "] ";
    };
  }
}
