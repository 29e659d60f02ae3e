package io.hpmon.model.health;

import io.hpmon.Internal;
import java.util.List;

/**
 * What a poll knows about the monitor's own stack. Its faults are raised only in the stack's scope.
 *
 * @param stackOptions the options that {@code hpmon} needs to find the stack
 * @param local the poll runs under {@code sam local}, with parameters that may not be the stack's
 */
@Internal
public record StackStatus(
    List<String> stackOptions,
    List<BadSetting> badSettings,
    List<BadRoute> badRoutes,
    List<RouteStatus> routes,
    List<MissingSubscription> missingSubscriptions,
    boolean local) {
  public static final StackStatus NONE = of(List.of(), List.of());

  public static StackStatus of(List<String> stackOptions, List<BadSetting> badSettings) {
    return new StackStatus(stackOptions, badSettings, List.of(), List.of(), List.of(), false);
  }

  public StackStatus withRoutes(List<BadRoute> bad, List<RouteStatus> statuses) {
    return new StackStatus(stackOptions, badSettings, bad, statuses, missingSubscriptions, local);
  }

  public StackStatus withMissingSubscriptions(List<MissingSubscription> found) {
    return new StackStatus(stackOptions, badSettings, badRoutes, routes, found, local);
  }

  public StackStatus withLocal(boolean other) {
    return new StackStatus(
        stackOptions, badSettings, badRoutes, routes, missingSubscriptions, other);
  }
}
