package io.hpmon.model.money;

import io.hpmon.Internal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Who has a plan's instances in one scope, and what explains those that nobody has.
 *
 * @param parts the parts of one group stand together
 * @param missing how many instances the groups want and do not have
 * @param spare how many instances are an UltraServer's spares
 */
@Internal
public record Occupancy(List<Part> parts, int missing, int spare) {
  public static final Occupancy NONE = new Occupancy(List.of(), 0, 0);

  private static final long DAY_SECONDS = 86_400;

  /** A team's part of a group may be a fraction of an instance. */
  public record Part(PlanUser user, double instances) {}

  /**
   * Instance-seconds by the user's id. Running totals are rounded, so a group's parts add up. Whole
   * days are rounded one by one, so that they divide into days again.
   */
  Map<String, Long> secondsOver(long length) {
    long days = length % DAY_SECONDS == 0 ? length / DAY_SECONDS : 1;
    long each = length / days;
    var seconds = new TreeMap<String, Long>();
    double total = 0;
    for (Part part : parts) {
      long before = Math.round(total);
      total += part.instances() * (double) each;
      seconds.merge(part.user().id(), (Math.round(total) - before) * days, Long::sum);
    }
    return seconds;
  }
}
