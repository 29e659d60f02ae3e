package io.hpmon.model.health;

import io.hpmon.Internal;
import java.util.List;

/**
 * What is wrong with one route, or with the whole secret. It holds no value of the secret.
 *
 * @param route its name, or one of the stand-ins in {@link RouteStatus}
 * @param errors each names its field
 */
@Internal
public record BadRoute(String route, List<String> errors) {
  public String inWords() {
    return String.join("; ", errors);
  }
}
