package io.hpmon.support;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import java.util.function.BiConsumer;

/** Logs every exception that is caught and not rethrown. */
@Internal
public final class ErrorLog {
  // The command line reports failures as its results, and has no log.
  private static volatile BiConsumer<String, Throwable> log = (doing, error) -> {};

  private ErrorLog() {}

  public static void logTo(BiConsumer<String, Throwable> sink) {
    log = sink;
  }

  /** {@code doing} completes "failed while ...". */
  public static void log(String doing, Throwable error) {
    log.accept(doing, error);
  }

  /** The error's message, or its class name if it has no message. */
  public static String reason(Throwable error) {
    return requireNonNullElse(error.getMessage(), error.getClass().getSimpleName());
  }
}
