package io.hpmon.delivery;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import io.hpmon.model.Text;

/**
 * A queue in the outbox. A lane has one sender at a time, which keeps the alerts of a key in order
 * and stops overlapping runs from sending an alert twice.
 */
public record Lane(String destination, String name) {
  /** Where alerts wait for the next digest. No courier empties it. */
  public static final Lane HELD = new Lane("DIGEST", "held");

  /** Where alerts wait to be copied to each route's lane, which has the same destination. */
  public static final Lane ROUTES = new Lane("ROUTES", "inbox");

  public Lane(Topic topic, String name) {
    this(topic.name(), name);
  }

  /** Each scope has its own event lane, so that workers do not wait for one another. */
  public static Lane events(Scope scope) {
    return new Lane(Topic.EVENT, scope.id());
  }

  /** All scopes share this lane, so that their alerts can be merged into one message. */
  public static Lane alerts(Topic topic) {
    return new Lane(topic, "alerts");
  }

  public static Lane digest(Topic topic) {
    return new Lane(topic, "digest");
  }

  /** Uses a hash, since a route's id may have any character. Sorts after {@link #ROUTES}. */
  @Internal
  public static Lane route(String id) {
    return new Lane(ROUTES.destination, "route-" + Text.hash(id));
  }

  public static Lane parse(String id) {
    int colon = id.indexOf(':');
    if (colon < 1) {
      throw new IllegalArgumentException("'" + id + "' names no lane");
    }
    return new Lane(id.substring(0, colon), id.substring(colon + 1));
  }

  /**
   * @deprecated Not every destination is a topic: use {@link #destination}.
   */
  @Deprecated
  public Topic topic() {
    return Topic.valueOf(destination);
  }

  public String id() {
    return destination + ":" + name;
  }
}
