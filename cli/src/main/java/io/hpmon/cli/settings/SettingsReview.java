package io.hpmon.cli.settings;

import io.hpmon.cli.command.Spelling;
import io.hpmon.cli.settings.SettingsFile.Entry;
import io.hpmon.cli.source.CutList;
import io.hpmon.cli.source.MinutesNotes;
import io.hpmon.lambda.Settings;
import io.hpmon.model.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds every mistake in a settings file, and works out the values that a deploy would give. */
final class SettingsReview {
  private static final int MAX_SHOWN_LENGTH = 80;

  /** {@code line} and {@code name} are null for a mistake in a combination of parameters. */
  record Mistake(@Nullable Integer line, @Nullable String name, String message) {}

  private final StackTemplate template;
  private final Map<String, String> result;
  private final Map<String, Integer> lines = new HashMap<>();
  private final List<Mistake> mistakes = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  /** {@code deployed} has the stack's values, which it keeps where the file gives none. */
  SettingsReview(StackTemplate template, List<Entry> entries, Map<String, String> deployed) {
    this.template = template;
    result = new LinkedHashMap<>(template.defaults());
    result.replaceAll(deployed::getOrDefault);
    entries.forEach(this::review);
    String orKept =
        deployed.isEmpty()
            ? " If the stack already has the missing value, check with --stack."
            : "";
    for (String rule : template.brokenRules(result)) {
      mistakes.add(new Mistake(null, null, rule + orKept));
    }
  }

  List<Mistake> mistakes() {
    return mistakes;
  }

  /** What is valid, but may not be what the author meant. */
  List<String> warnings() {
    return warnings;
  }

  /** Every parameter's value after a deploy of the file. */
  Map<String, String> result() {
    return result;
  }

  boolean sets(String name) {
    return lines.containsKey(name);
  }

  private void review(Entry entry) {
    String name = entry.name();
    String value = entry.value();
    Parameter parameter = template.parameter(name).orElse(null);
    if (parameter == null) {
      reject(entry, unknown(name));
      return;
    }
    Integer firstLine = lines.putIfAbsent(name, entry.line());
    if (firstLine != null) {
      reject(entry, name + " is already set on line " + firstLine + ". Keep one of the two.");
    }
    if (value == null) {
      reject(
          entry, name + " must be one value in quotes, like \"" + parameter.defaultValue() + "\".");
      return;
    }
    result.put(name, value);
    if (entry.needsQuotes()) {
      reject(entry, unquoted(name, value));
    }
    refusal(parameter, value)
        .ifPresentOrElse(
            refusal -> reject(entry, refusal + "."),
            () -> {
              CutList.problem(name, value).ifPresent(problem -> reject(entry, problem));
              warnings.addAll(MinutesNotes.forValue(name, value));
            });
  }

  /** The template's own limits come first. The monitor knows more, such as which zones exist. */
  private static Optional<String> refusal(Parameter parameter, String value) {
    return parameter
        .refusal(value)
        .map(must -> "%s is '%s', but it %s".formatted(parameter.name(), shown(value), must))
        .or(
            () ->
                Settings.ofParameters(Map.of(parameter.name(), value)).badSettings().stream()
                    // The author of the file does not know the function's environment variables.
                    .map(
                        bad ->
                            bad.error().replace(" (" + Settings.variable(bad.setting()) + ")", ""))
                    .findFirst());
  }

  private String unknown(String name) {
    if (name.equals("$include")) {
      return "hpmon cannot check the files that $include names. Put every setting in this file.";
    }
    return "There is no parameter %s, and sam deploy would ignore it. The nearest name is %s."
        .formatted(shown(name), Spelling.nearest(shown(name), template.names()));
  }

  private static String unquoted(String name, String value) {
    return value.isEmpty()
        ? "%s has no value. For an empty value, write %s: \"\"".formatted(name, name)
        : "YAML does not read %s as text, so sam deploy may change it. Write %s: \"%s\""
            .formatted(shown(value), name, shown(value));
  }

  private void reject(Entry entry, String message) {
    mistakes.add(new Mistake(entry.line(), entry.name(), message));
  }

  private static String shown(String text) {
    return Text.clip(text, MAX_SHOWN_LENGTH);
  }
}
