package io.hpmon.delivery.route;

import io.hpmon.Internal;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.route.service.OpenOnRoute;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.health.RouteStatus;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * What is stored about routes. A route is named by its {@link RouteStatus#id}. Every method throws
 * if the store fails.
 */
@Internal
public interface RouteStore {
  /** An envelope, and the copies that replace it. It is kept if it is one of the copies. */
  record Move(Envelope from, List<Envelope> to) {}

  List<RouteStatus> statuses();

  Optional<RouteStatus> status(String route);

  void save(RouteStatus status);

  void delete(RouteStatus status);

  List<OpenOnRoute> opened(String route);

  /** No key may be both open and closed. */
  void track(String route, Collection<OpenOnRoute> open, Collection<String> closedKeys);

  /** Adds the envelopes to their lanes, in place of any at the same positions. */
  void put(List<Envelope> envelopes);

  /** Makes the moves in order. An envelope is deleted only once its copies are stored. */
  void move(List<Move> moves);

  /** The scopes that are not retired, including any whose own item cannot be read. */
  List<Scope> scopes();

  /** The state that the scope's last poll stored. */
  ScopeState state(Scope scope);

  /** Whether the scope has stored nothing new since this head was read. */
  boolean isCurrent(ScopeHead head);
}
