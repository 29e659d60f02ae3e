package io.hpmon.model.triage;

import io.hpmon.Internal;
import io.hpmon.model.Severity;
import java.util.Locale;

/** How an alert reaches people, from least to most urgent. */
@Internal
public enum Attention {
  /** The alert is silenced. */
  NONE,
  DIGEST,
  TELL,
  /** The alert is sent at once, and is worth waking someone for. */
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
