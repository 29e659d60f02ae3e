package io.hpmon.poll.read;

import io.hpmon.Internal;
import io.hpmon.model.Kind;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Snapshot;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.SageMaker;
import io.hpmon.rules.Kinds;
import io.hpmon.support.Caught;
import io.hpmon.support.Deadline;
import io.hpmon.support.Tasks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * One poll's reading of a scope. It never throws: what it cannot read is unknown. It keeps its
 * answers, so that they can be held against another stored state without being asked for again.
 */
@Internal
public final class ScopeReader {
  private final List<KindReader<?>> readers = new ArrayList<>();
  private final Tasks tasks;

  public ScopeReader(
      SageMaker.Connector connector, Scope scope, Instant now, Deadline deadline, Tasks tasks) {
    this.tasks = tasks;
    PacedCalls.Answer<SageMaker> connection = connect(connector, scope);
    Kind.listed()
        .forEach(
            kind ->
                readers.add(new KindReader<>(connection, kind, Kinds.listed(kind), now, deadline)));
  }

  public Snapshot read(ScopeState state) {
    return Snapshot.merge(tasks.map(readers, readers.size(), reader -> reader.read(state, tasks)));
  }

  private static PacedCalls.Answer<SageMaker> connect(SageMaker.Connector connector, Scope scope) {
    try {
      return new PacedCalls.Answer<>(connector.connect(scope), null);
    } catch (ReadException e) {
      Caught.log("connecting to " + scope.id(), e);
      return new PacedCalls.Answer<>(null, e);
    }
  }
}
