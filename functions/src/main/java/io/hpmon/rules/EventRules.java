package io.hpmon.rules;

import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.read.Lookup;
import io.hpmon.review.Draft;
import io.hpmon.rules.event.EventFact;
import java.time.Instant;
import java.time.ZoneOffset;

/** Words one HyperPod event on its own. Findings with the same key report the same problem. */
public final class EventRules {
  private EventRules() {}

  public static Finding finding(Scope scope, ClusterEvent event) {
    return Draft.of(EventFact.of(event, Lookup.Source.NONE), scope, Instant.EPOCH, ZoneOffset.UTC);
  }
}
