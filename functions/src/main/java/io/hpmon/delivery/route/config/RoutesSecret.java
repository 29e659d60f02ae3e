package io.hpmon.delivery.route.config;

import io.hpmon.Internal;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The routes, read again often enough that a change takes effect within five minutes. */
@Internal
public final class RoutesSecret {
  /** Reads the secret from Secrets Manager. */
  public interface Source {
    byte[] read() throws Unread;
  }

  /** Why the secret could not be read. */
  public static final class Unread extends Exception {
    private final boolean lasting;

    /** {@code lasting} is true for an error that will not go away by itself, such as a denial. */
    public Unread(String reason, boolean lasting) {
      super(reason, null, false, false);
      this.lasting = lasting;
    }
  }

  private final Source source;
  private final Time time;
  private final Duration keptFor;
  private @Nullable Routes routes;
  private Instant readAt = Instant.EPOCH;

  public RoutesSecret(Source source, Time time, Duration pollInterval) {
    this.source = source;
    this.time = time;
    this.keptFor = Duration.ofMinutes(4).minus(pollInterval);
  }

  /**
   * The copy, if it is recent and {@code plausible}, and otherwise what the secret holds now. A
   * secret with errors is never cached, so that a fix takes effect at the next poll.
   */
  public synchronized Routes refreshed(Predicate<Routes> plausible) {
    Instant now = time.now();
    if (routes != null
        && routes.bad().isEmpty()
        && !now.isBefore(readAt)
        && now.isBefore(readAt.plus(keptFor))
        && plausible.test(routes)) {
      return routes;
    }
    return readAgain();
  }

  /** Reads the secret now, however new the copy is. */
  public synchronized Routes readAgain() {
    readAt = time.now();
    try {
      routes = Routes.parse(source.read());
    } catch (Unread e) {
      ErrorLog.log("reading the routes secret", e);
      Routes unread = Routes.unread("it cannot be read: " + e.getMessage());
      // Keep the last good routes, so that an outage of Secrets Manager does not stop pages.
      routes = routes == null || e.lasting ? unread : routes.unconfirmed(unread.bad().get(0));
    }
    return routes;
  }

  /** The routes that this invocation's poll used. */
  public synchronized Routes last() {
    return routes == null ? readAgain() : routes;
  }
}
