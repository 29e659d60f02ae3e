package io.hpmon.delivery;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Text;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;

/** The first line of a message, which tells the reader how urgent the message is. */
public final class Headline {
  private Headline() {}

  /** As in "[WARNING] Plan llm has expired". */
  public static String of(Alert alert) {
    return tag(alert) + alert.finding().title();
  }

  /** The headline of a message, in at most {@code limit} chars. A long name is cut first. */
  @Internal
  public static String of(List<Alert> alerts, int limit) {
    Alert main = mostImportant(alerts);
    String more = alerts.size() == 1 ? "" : " (+" + (alerts.size() - 1) + " more)";
    String name = Text.line(main.finding().name());
    String line = of(main);
    int excess = line.length() + more.length() - limit;
    if (excess > 0 && name.length() > 20) {
      line = line.replace(name, Text.clip(name, Math.max(20, name.length() - excess)));
    }
    return Text.clip(line, limit - more.length()) + more;
  }

  /** Only the latest alert of each key counts, so a firing never hides its own resolution. */
  @Internal
  public static Alert mostImportant(List<Alert> alerts) {
    var latest = new LinkedHashMap<String, Alert>();
    alerts.forEach(alert -> latest.put(alert.key(), alert));
    Alert worst =
        Collections.max(
            latest.values(),
            Comparator.comparing((Alert alert) -> alert.state() != Alert.State.RESOLVED)
                .thenComparing(Alert::severity));
    if (worst.state() != Alert.State.NOTICE) {
      return worst;
    }
    // A recovery is more important than a notice of a lower severity.
    return latest.values().stream()
        .filter(alert -> alert.recovered() && alert.severity().compareTo(worst.severity()) > 0)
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
