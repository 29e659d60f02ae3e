package io.hpmon.delivery.route.config;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Text;
import io.hpmon.model.health.StoredRoute;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One valid entry of the routes secret.
 *
 * @param mention whom a Slack message mentions if it pages
 */
@Internal
public record Route(
    String name,
    To to,
    Endpoint endpoint,
    @Nullable String routingKey,
    @Nullable String mention,
    RouteMatch match) {
  /** The services. */
  public enum To {
    PAGERDUTY,
    SLACK,
    ALERTMANAGER,
    WEBHOOK,
    TEAMS;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }

    public static Optional<To> ofLabel(@Nullable String label) {
      return Stream.of(values()).filter(to -> to.label().equals(label)).findFirst();
    }
  }

  /** Whether the route selects this alert. A resolution may also be sent because its firing was. */
  public boolean takes(Alert alert) {
    AlertType type = alert.finding().type();

    return (type != AlertType.MONITOR_DIGEST || takesDigests()) && match.passes(alert);
  }

  /** The digest is for reading. Elsewhere than in a chat, it would open an incident every day. */
  private boolean takesDigests() {
    return switch (to) {
      case SLACK, TEAMS -> true;
      case ALERTMANAGER, WEBHOOK -> match.values("type").contains(AlertType.MONITOR_DIGEST.label());
      case PAGERDUTY -> false;
    };
  }

  static StoredRoute.Target target(To to, URI url, @Nullable String routingKey) {
    return new StoredRoute.Target(
        to.label(), Text.hash(url + " " + requireNonNullElse(routingKey, "")));
  }

  /** Leaves out the URL and the keys, which are secrets. */
  @Override
  public String toString() {
    return name;
  }
}
