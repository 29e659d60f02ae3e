package io.hpmon.model.triage;

import io.hpmon.Internal;
import io.hpmon.model.Severity;
import java.util.Locale;

/** How an alert goes to people, from least to most. */
@Internal
public enum Attention {
  /** Not at all: it is silenced. */
  NONE,
  DIGEST,
  TELL,
  /** At once, and worth waking someone for. */
  PAGE;

  public static Attention of(Severity severity) {
    return severity == Severity.CRITICAL ? PAGE : TELL;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean told() {
    return this == TELL || this == PAGE;
  }
}
