package io.hpmon.delivery.route;

import io.hpmon.Internal;
import io.hpmon.delivery.route.config.Endpoint;
import org.jspecify.annotations.Nullable;

/**
 * Posts JSON without following redirects. The URL is a secret, so it is never returned or logged.
 */
@Internal
public interface Http {
  /**
   * What came back.
   *
   * @param status 0 if there was no answer
   * @param text the start of the body, which may quote secrets, or why there was no answer
   */
  record Reply(int status, String text, @Nullable String retryAfter) {}

  Reply post(Endpoint endpoint, String json);
}
