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
  /** An envelope, and the copies that take its place. It stays if it is one of them. */
  record Move(Envelope from, List<Envelope> to) {}

  List<RouteStatus> statuses();

  void save(RouteStatus status);

  List<OpenOnRoute> opened(String route);

  /** No key may be both open and closed. */
  void track(String route, Collection<OpenOnRoute> open, Collection<String> closedKeys);

  /** Deletes a route's status and what is open on it. */
  void forget(String route);

  /** In order, and no envelope goes before its copies are stored. */
  void move(List<Move> moves);

  /** As the scope's last poll left it. */
  ScopeState state(Scope scope);
}
