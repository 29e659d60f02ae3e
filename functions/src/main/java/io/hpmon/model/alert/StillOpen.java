package io.hpmon.model.alert;

import io.hpmon.Internal;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The last lines of an alert, which name the other open conditions of its incident. */
@Internal
public final class StillOpen {
  private static final int SHOWN = 3;

  private StillOpen() {}

  /** {@code latest} gives a condition with its newest numbers. */
  public static List<String> lines(
      List<OpenCondition> others, UnaryOperator<OpenCondition> latest, ZoneId zone) {
    var lines = new ArrayList<String>();
    for (OpenCondition other : others.stream().limit(SHOWN).map(latest).toList()) {
      lines.add(
          Text.line(
              "Still open since "
                  + Words.when(other.since(), zone)
                  + ": "
                  + other.headline()
                  + "."));
    }
    if (others.size() > SHOWN) {
      lines.add("And " + (others.size() - SHOWN) + " more: see hpmon status.");
    }
    return lines;
  }
}
