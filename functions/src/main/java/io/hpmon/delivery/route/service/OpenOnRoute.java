package io.hpmon.delivery.route.service;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.Severity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An alert that was sent to a route, and whose resolution has not been sent yet.
 *
 * @param alert the latest alert with this key that the route accepted
 * @param firings null if the second release stored it
 */
@Internal
public record OpenOnRoute(Alert alert, Instant since, @Nullable List<Firing> firings) {
  /** Alertmanager and webhooks get a separate alert for each severity that a condition rises to. */
  public record Firing(Severity severity, Instant since) {}

  /** {@code before} is null if the alert's key is not open on the route. */
  public static OpenOnRoute after(@Nullable OpenOnRoute before, Alert alert) {
    var firings = new ArrayList<>(before == null ? List.of() : before.allFirings());
    if (firings.isEmpty()
        || (alert.state() != Alert.State.RESOLVED
            && alert.severity().compareTo(firings.get(firings.size() - 1).severity()) > 0)) {
      firings.add(new Firing(alert.severity(), alert.time()));
    }
    return new OpenOnRoute(alert, firings.get(0).since(), List.copyOf(firings));
  }

  /** The least severe first. They all stay open until the condition ends. */
  List<Firing> allFirings() {
    return firings == null || firings.isEmpty()
        ? List.of(new Firing(alert.severity(), since))
        : firings;
  }
}
