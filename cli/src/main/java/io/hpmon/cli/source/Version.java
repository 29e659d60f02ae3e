package io.hpmon.cli.source;

import io.hpmon.Internal;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** The version of the product. A test keeps it equal to the template's output and the poms. */
@Internal
public final class Version {
  public static final String CURRENT = "1.2.0";

  private Version() {}

  /** What to do about a stack of another version, or nothing if it has this version. */
  public static Optional<String> mismatch(DeployedStack stack) {
    String deployed = stack.outputs().get("Version");
    if (CURRENT.equals(deployed)) {
      return Optional.empty();
    }
    boolean older = deployed == null || Arrays.compare(numbers(deployed), numbers(CURRENT)) < 0;
    return Optional.of(
        "The stack is %s, and hpmon is version %s. %s"
            .formatted(
                deployed == null
                    ? "an earlier version, with no Version output"
                    : "version " + deployed,
                CURRENT,
                older
                    ? "Upgrade the stack, or use the hpmon that came with it."
                    : "Use the newer hpmon that came with the stack."));
  }

  private static int[] numbers(String version) {
    return Pattern.compile("\\d{1,9}")
        .matcher(version)
        .results()
        .mapToInt(number -> Integer.parseInt(number.group()))
        .toArray();
  }
}
