package io.hpmon.model;

import io.hpmon.Internal;

/** What one poll learnt about one resource. */
public sealed interface Reading {
  /** The resource as read, or else as last stored. */
  Resource resource();

  /** What is known of a stored resource that was not read. */
  @Internal
  static Reading unread(Tracked tracked) {
    return tracked.gone() ? new Gone(tracked.resource()) : new Unknown(tracked.resource());
  }

  /** It exists. Unless {@code described}, what only Describe tells is as last stored. */
  record Seen(Resource resource, boolean described) implements Reading {}

  /** A complete listing lacks it, and Describe agrees or it had already finished. */
  record Gone(Resource resource) implements Reading {}

  /** The read failed: nothing may be concluded. */
  record Unknown(Resource resource) implements Reading {}
}
