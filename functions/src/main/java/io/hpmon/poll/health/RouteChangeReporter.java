package io.hpmon.poll.health;

import io.hpmon.Internal;
import io.hpmon.delivery.Routing;
import io.hpmon.model.Alert;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.Silence;
import io.hpmon.model.health.StrandedIncidents;
import io.hpmon.poll.Notices;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.review.Draft;
import io.hpmon.rules.monitor.RouteChanged;
import io.hpmon.support.Time;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.Consumer;

/** Stores {@code monitor.route-changed}, for the next delivery to send. A repeat is dropped. */
@Internal
public record RouteChangeReporter(
    MonitorStore store, Routing routing, Scope home, ZoneId zone, Time time)
    implements Consumer<StrandedIncidents> {
  @Override
  public void accept(StrandedIncidents stranded) {
    Instant now = time.now();
    Finding finding = Draft.of(new RouteChanged(home, stranded), home, now, zone);
    boolean silenced = Silence.anyCovers(store.silences(), home, finding, now);
    new Notices(store, routing, Notices.NO_LOOKUPS, time)
        .post(Alert.notice(home, now, finding, "", silenced).inMonitorIncident());
  }
}
