package io.hpmon.poll.fleet;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One message for a worker: scopes to poll side by side, each with its account's name if known. */
@Internal
public record ScopeBatch(List<Scope> scopes, Map<String, String> accountNames) {
  /** Reads what {@link #text} wrote. */
  public static ScopeBatch parse(String text) {
    var scopes = new LinkedHashSet<Scope>();
    var names = new HashMap<String, String>();
    for (String line : text.split("\n", -1)) {
      String[] parts = line.split(" ", 2);
      Scope scope = Scope.parse(parts[0]);
      scopes.add(scope);
      if (parts.length > 1) {
        names.put(scope.account(), parts[1]);
      }
    }
    return new ScopeBatch(List.copyOf(scopes), names);
  }

  /** A line for each scope. */
  public String text() {
    return scopes.stream()
        .map(scope -> scope.named(accountNames.get(scope.account())))
        .collect(Collectors.joining("\n"));
  }
}
