package io.hpmon.delivery.route;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.health.RouteStatus;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One valid entry of the routes secret. */
@Internal
public record Route(
    String name,
    To to,
    URI url,
    @Nullable String routingKey,
    @Nullable String authorization,
    RouteMatch match) {
  /** The services. */
  public enum To {
    PAGERDUTY,
    SLACK,
    ALERTMANAGER,
    WEBHOOK;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Whether the route selects this alert. A resolution may also be sent because its firing was. */
  public boolean takes(Alert alert) {
    AlertType type = alert.finding().type();
    if (type == AlertType.MONITOR_ROUTE_FAILED
        && List.of(name, RouteStatus.ALL, RouteStatus.UNNAMED).contains(alert.finding().name())) {
      // An alert about this route's own failure could only arrive after the failure is over.
      return false;
    }
    return !(type == AlertType.MONITOR_DIGEST && to == To.PAGERDUTY) && match.passes(alert);
  }

  RouteService service() {
    return switch (to) {
      case PAGERDUTY -> new PagerDuty(requireNonNull(routingKey));
      case SLACK -> new Slack();
      case ALERTMANAGER -> new Alertmanager();
      case WEBHOOK -> new Webhook(name);
    };
  }

  /** Leaves out the URL and the keys, which are secrets. */
  @Override
  public String toString() {
    return name;
  }
}
