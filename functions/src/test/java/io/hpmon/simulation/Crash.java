package io.hpmon.simulation;

/** Kills the process. It is an Error, so that the code under test does not catch it. */
public final class Crash extends Error {
  public Crash() {
    super("crash", null, false, false);
  }
}
