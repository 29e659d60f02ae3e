package io.hpmon.poll.read;

import io.hpmon.model.Kind;
import io.hpmon.model.Resource;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.poll.SageMaker;
import io.hpmon.support.Deadline;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Every page of one List operation.
 *
 * @param entries by ARN
 * @param failure why the listing is incomplete; null if it is complete
 */
record Listing(Map<String, Resource> entries, @Nullable ReadException failure) {
  private static final int MAX_PAGES = 1000;

  // AWS publishes no limit for these calls; comparable ones allow 2 a second.
  private static final Duration GAP = Duration.ofMillis(550);

  static Listing read(ScopeClient client, Kind kind, Deadline deadline) {
    var calls = new PacedCalls(kind.listOperation(), GAP, deadline);
    var entries = new LinkedHashMap<String, Resource>();
    var tokens = new HashSet<String>();
    String token = null;
    do {
      String current = token;
      var answer = calls.call(timeout -> client.list(kind, current, timeout));
      SageMaker.Page page = answer.reply();
      if (page == null) {
        return new Listing(entries, answer.failure());
      }
      page.resources().forEach(resource -> entries.put(resource.arn(), resource));
      token = page.nextToken();
      if (token != null && (!tokens.add(token) || tokens.size() >= MAX_PAGES)) {
        return new Listing(
            entries,
            new ReadException(kind.listOperation(), Cause.FAILED, "the listing has no last page"));
      }
    } while (token != null);
    return new Listing(entries, null);
  }
}
