package io.hpmon.model;

import io.hpmon.Internal;
import java.util.List;

/**
 * What a poll knows of the stack that it runs in. Only the stack's own scope is told of its faults.
 *
 * @param stackOptions what {@code hpmon} needs to find the stack
 */
@Internal
public record Installation(
    List<String> stackOptions,
    List<BadSetting> badSettings,
    List<BadRoute> badRoutes,
    List<RouteStatus> routes,
    List<Lapse> lapses) {
  public static final Installation NONE = of(List.of(), List.of());

  public static Installation of(List<String> stackOptions, List<BadSetting> badSettings) {
    return new Installation(stackOptions, badSettings, List.of(), List.of(), List.of());
  }

  public Installation withRoutes(List<BadRoute> bad, List<RouteStatus> statuses) {
    return new Installation(stackOptions, badSettings, bad, statuses, lapses);
  }

  public Installation withLapses(List<Lapse> found) {
    return new Installation(stackOptions, badSettings, badRoutes, routes, found);
  }
}
