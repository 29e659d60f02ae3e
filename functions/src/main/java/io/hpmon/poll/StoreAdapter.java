package io.hpmon.poll;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.model.Alert;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Silence;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.poll.table.MemoryTable;
import io.hpmon.poll.table.TableStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Lets the deprecated constructors take another program's {@link Store}. The methods that polls,
 * notices and retirement use are passed on to that store. Everything else is kept only in memory.
 */
@Internal
public final class StoreAdapter extends TableStore {
  private final Store store;

  private StoreAdapter(Store store) {
    super(new MemoryTable(), Duration.ZERO);
    this.store = store;
  }

  public static MonitorStore of(Store store) {
    return store instanceof MonitorStore monitorStore ? monitorStore : new StoreAdapter(store);
  }

  @Override
  public List<ScopeHead> scopes() {
    return store.scopes();
  }

  @Override
  public ScopeHead head(Scope scope) {
    return store.head(scope);
  }

  @Override
  public ScopeState load(Scope scope) {
    return store.load(scope);
  }

  @Override
  public Outcome commit(Commit commit) {
    return store.commit(commit);
  }

  @Override
  public Outcome post(Alert notice, List<Envelope> envelopes, Instant quietUntil) {
    return store.post(notice, envelopes, quietUntil);
  }

  @Override
  public Glance glance() {
    return store.glance();
  }

  @Override
  public List<Silence> silences() {
    return store.silences();
  }
}
