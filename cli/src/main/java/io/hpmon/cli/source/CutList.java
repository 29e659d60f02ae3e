package io.hpmon.cli.source;

import io.hpmon.Internal;
import java.util.Optional;

/**
 * Recognises a list that SAM cut short. On its command line, {@code ExpiryWarnings=7d, 3d} ends at
 * the first space, and the stack gets {@code 7d,}.
 */
@Internal
public final class CutList {
  private CutList() {}

  public static Optional<String> problem(String parameter, String value) {
    return value.strip().endsWith(",")
        ? Optional.of(
            parameter
                + " is '"
                + value
                + "', which ends in a comma. Part of the list may have been lost, because sam"
                + " deploy cuts a list on its command line at the first space. Give the whole list,"
                + " with no comma at its end.")
        : Optional.empty();
  }
}
