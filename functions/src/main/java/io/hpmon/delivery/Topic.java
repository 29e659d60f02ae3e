package io.hpmon.delivery;

/** Where alerts go. */
public enum Topic {
  EVENT,
  MAIL,
  CHAT
}
