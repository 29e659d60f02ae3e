package io.hpmon.delivery;

import io.hpmon.model.Scope;

/**
 * A queue in the outbox, with one sender at a time. That is what keeps the messages of a key in
 * order, and overlapping runs from sending any twice.
 */
public record Lane(Topic topic, String name) {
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

  public static Lane parse(String id) {
    int colon = id.indexOf(':');
    return new Lane(Topic.valueOf(id.substring(0, colon)), id.substring(colon + 1));
  }

  public String id() {
    return topic + ":" + name;
  }
}
