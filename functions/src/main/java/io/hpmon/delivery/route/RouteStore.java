package io.hpmon.delivery.route;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.health.RouteStatus;
import java.util.Collection;
import java.util.List;

/** What is stored about routes. Every method throws if the store fails. */
@Internal
public interface RouteStore {
  /** An envelope, and the copies that replace it. It is kept if it is one of the copies. */
  record Move(Envelope from, List<Envelope> to) {}

  List<RouteStatus> statuses();

  void save(RouteStatus status);

  List<OpenOnRoute> opened(String route);

  /** No key may be both open and closed. */
  void track(String route, Collection<OpenOnRoute> open, Collection<String> closedKeys);

  /** Deletes a route's status and what is open on it. */
  void forget(String route);

  /** Makes the moves in order. An envelope is deleted only once its copies are stored. */
  void move(List<Move> moves);

  /** The state that the scope's last poll stored. */
  ScopeState state(Scope scope);
}
