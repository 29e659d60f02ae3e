package io.hpmon.aws.sagemaker;

import io.hpmon.Internal;
import io.hpmon.model.read.Lookup;
import io.hpmon.support.Document;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pages that a lookup has read so far, so that a retry after throttling goes on from there. */
@Internal
public final class UnfinishedListings {
  /** {@code token} asks for the next page. */
  record Progress(List<Document> entries, @Nullable String token, int pages) {}

  private final Map<Lookup<?>, Progress> byLookup = new ConcurrentHashMap<>();

  Progress of(Lookup<?> lookup) {
    return byLookup.getOrDefault(lookup, new Progress(List.of(), null, 0));
  }

  /** Records a page, and forgets the lookup if that was its last. */
  Progress add(Lookup<?> lookup, List<Document> entries, @Nullable String token) {
    Progress before = of(lookup);
    var after =
        new Progress(
            Stream.concat(before.entries().stream(), entries.stream()).toList(),
            token,
            before.pages() + 1);
    byLookup.compute(lookup, (same, old) -> token == null ? null : after);
    return after;
  }
}
