package io.hpmon.model.health;

import io.hpmon.Internal;
import java.util.List;

/**
 * What a poll knows about the monitor's own stack. Its faults are raised only in the stack's scope.
 *
 * @param stackOptions the options that {@code hpmon} needs to find the stack
 */
@Internal
public record StackStatus(
    List<String> stackOptions,
    List<BadSetting> badSettings,
    List<BadRoute> badRoutes,
    List<RouteStatus> routes,
    List<MissingSubscription> missingSubscriptions) {
  public static final StackStatus NONE = of(List.of(), List.of());

  public static StackStatus of(List<String> stackOptions, List<BadSetting> badSettings) {
    return new StackStatus(stackOptions, badSettings, List.of(), List.of(), List.of());
  }

  public StackStatus withRoutes(List<BadRoute> bad, List<RouteStatus> statuses) {
    return new StackStatus(stackOptions, badSettings, bad, statuses, missingSubscriptions);
  }

  public StackStatus withMissingSubscriptions(List<MissingSubscription> found) {
    return new StackStatus(stackOptions, badSettings, badRoutes, routes, found);
  }
}
