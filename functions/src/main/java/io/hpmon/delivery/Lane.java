package io.hpmon.delivery;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import io.hpmon.model.Text;

/**
 * A queue in the outbox, with one sender at a time. That is what keeps the messages of a key in
 * order, and overlapping runs from sending any twice.
 */
public record Lane(String destination, String name) {
  /** Where alerts wait for the next digest. No courier empties it. */
  public static final Lane HELD = new Lane("DIGEST", "held");

  /** Where alerts wait to be sorted among the routes, whose own lanes have the same destination. */
  public static final Lane ROUTES = new Lane("ROUTES", "inbox");

  public Lane(Topic topic, String name) {
    this(topic.name(), name);
  }

  /** Each scope has its own, so that workers do not wait for one another. */
  public static Lane events(Scope scope) {
    return new Lane(Topic.EVENT, scope.id());
  }

  /** All scopes share it, so that their alerts can be merged. */
  public static Lane alerts(Topic topic) {
    return new Lane(topic, "alerts");
  }

  public static Lane digest(Topic topic) {
    return new Lane(topic, "digest");
  }

  /** By a hash, since a name may hold anything. It sorts after {@link #ROUTES}. */
  @Internal
  public static Lane route(String name) {
    return new Lane(ROUTES.destination, "route-" + Text.hash(name));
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
