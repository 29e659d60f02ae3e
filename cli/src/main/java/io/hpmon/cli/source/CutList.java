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

  public static Optional<String> warning(String parameter, String value) {
    return value.strip().endsWith(",")
        ? Optional.of(
            ("%s is '%s', which ends in a comma. Part of the list may be missing, because sam"
                    + " deploy cuts an unquoted list at its first space.")
                .formatted(parameter, value))
        : Optional.empty();
  }
}
