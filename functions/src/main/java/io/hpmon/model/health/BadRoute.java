package io.hpmon.model.health;

import io.hpmon.Internal;
import java.util.List;

/**
 * What is wrong with one route, or with the whole secret. It never quotes the secret's values.
 *
 * @param route the route's name, or {@link RouteStatus#ALL} or {@link RouteStatus#UNNAMED}
 * @param errors each error names the field that is wrong
 */
@Internal
public record BadRoute(String route, List<String> errors) {
  public String inWords() {
    return String.join("; ", errors);
  }
}
