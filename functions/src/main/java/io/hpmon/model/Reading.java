package io.hpmon.model;

import io.hpmon.Internal;

/** What one poll learnt about one resource. */
public sealed interface Reading {
  /** The resource as read, or else as last stored. */
  Resource resource();

  /** The reading for a stored resource that this poll did not read. */
  @Internal
  static Reading unread(Tracked tracked) {
    return tracked.gone() ? new Gone(tracked.resource()) : new Unknown(tracked.resource());
  }

  /** It exists. Unless {@code described}, the fields that only Describe returns are as stored. */
  record Seen(Resource resource, boolean described) implements Reading {}

  /** It is not in a complete listing, and either Describe agrees or it had already finished. */
  record Gone(Resource resource) implements Reading {}

  /** The read failed, so the rules must not conclude anything. */
  record Unknown(Resource resource) implements Reading {}
}
