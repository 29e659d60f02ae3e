package io.hpmon.cli.source;

import io.hpmon.Internal;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.ParseResult;

/** Notes that say that {@code 3M} is three minutes, since people also write it for three months. */
@Internal
public final class MinutesNotes {
  private static final Set<String> OPTIONS_WITH_DURATIONS =
      Set.of("--for", "--since", "--until", "--parameter");

  private MinutesNotes() {}

  public static List<String> forOptions(ParseResult parsed) {
    return parsed.matchedOptionsSet().stream()
        .filter(option -> OPTIONS_WITH_DURATIONS.contains(option.longestName()))
        .flatMap(
            option ->
                option.originalStringValues().stream()
                    .flatMap(value -> forValue(option.longestName(), value).stream()))
        .toList();
  }

  /** {@code value} is a duration, a list of durations, or either of them after {@code NAME=}. */
  public static List<String> forValue(String name, String value) {
    return Stream.of(value.split("[=,]", -1))
        .map(String::strip)
        .filter(part -> part.matches("[1-9]\\d{0,5}M"))
        .map(
            part ->
                "%s in %s is read as minutes, not months. For months, give days, such as 90d."
                    .formatted(part, name))
        .toList();
  }
}
