package io.hpmon.cli.settings;

import io.hpmon.model.Text;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One parameter of the template, with the limits that CloudFormation applies to its value. */
record Parameter(
    String name,
    String defaultValue,
    String description,
    boolean number,
    List<String> allowedValues,
    @Nullable String allowedPattern,
    @Nullable String constraintDescription,
    @Nullable BigDecimal min,
    @Nullable BigDecimal max) {
  private static final int MAX_VALUE_BYTES = 4096;

  /** Why CloudFormation would refuse the value, as a phrase that begins with "must". */
  Optional<String> refusal(String value) {
    if (Text.bytes(value) > MAX_VALUE_BYTES) {
      return Optional.of("must be 4,096 bytes at most");
    }
    if (!allowedValues.isEmpty() && !allowedValues.contains(value)) {
      return Optional.of("must be one of " + String.join(", ", allowedValues));
    }
    try {
      if (allowedPattern != null && !value.matches(allowedPattern)) {
        return Optional.of(
            constraintDescription != null ? constraintDescription : "must match " + allowedPattern);
      }
    } catch (StackOverflowError e) {
      // Java's regular expressions recurse once for each item of a list.
      return Optional.of("must have fewer items");
    }
    if (number && !isNumberInRange(value)) {
      String range =
          min == null
              ? ""
              : max == null ? " of " + min + " or more" : " from " + min + " to " + max;
      return Optional.of("must be a number" + range);
    }
    return Optional.empty();
  }

  private boolean isNumberInRange(String value) {
    try {
      var given = new BigDecimal(value);
      return (min == null || given.compareTo(min) >= 0)
          && (max == null || given.compareTo(max) <= 0);
    } catch (NumberFormatException notANumber) {
      return false;
    }
  }
}
