package io.hpmon.rules;

import io.hpmon.model.Accelerator;
import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Difference;
import io.hpmon.model.Fields;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Builds a finding. Every line of prose passes through here, and comes out as plain text. */
final class Draft {
  private final Scope scope;
  private final AlertType type;
  private final String subject;
  private final String name;
  private final List<String> lines = new ArrayList<>();
  private final List<String> steps = new ArrayList<>();
  private final Fields details = new Fields();
  private final Set<String> acceleratorTypes = new TreeSet<>();
  private final Set<String> clusters = new TreeSet<>();
  private final Set<String> teams = new TreeSet<>();
  private Severity severity;
  private String part = "";
  private String title = "";

  Draft(Scope scope, AlertType type, String subject, String name) {
    this.scope = scope;
    this.type = type;
    this.subject = subject;
    this.name = name;
    this.severity = type.highest();
  }

  /** Has the scope in it, since several scopes can see one shared plan. */
  String key() {
    return type.label() + "|" + scope.id() + "|" + subject + part;
  }

  /** Tells this matter from others of its type and subject. */
  Draft part(String part) {
    this.part += "|" + part;
    return this;
  }

  Draft severity(Severity severity) {
    this.severity = severity;
    return this;
  }

  Draft title(String title) {
    this.title = Text.line(title);
    return this;
  }

  Draft say(String line) {
    lines.add(Text.line(line));
    return this;
  }

  /** Says {@code lead} and then {@code text}, if there is any. */
  Draft quote(String lead, @Nullable String text) {
    return text == null ? this : say(lead + ": " + text);
  }

  Draft step(String advice) {
    steps.add(Text.line(advice));
    return this;
  }

  /** A step with an {@code aws sagemaker} command to paste. */
  Draft step(String advice, String operation, String... arguments) {
    var command =
        new StringBuilder("aws sagemaker " + operation + " --region " + shellWord(scope.region()));
    for (String argument : arguments) {
      command.append(' ').append(shellWord(argument));
    }
    steps.add(Text.line(advice) + "\n" + command);
    return this;
  }

  Draft detail(String field, @Nullable Object value) {
    details.put(field, value);
    return this;
  }

  Draft details(Map<String, Object> fields) {
    details.putAll(fields);
    return this;
  }

  /** Lists changed values, in words and as data. */
  Draft changes(List<Difference> changes) {
    changes.forEach(change -> say("  " + change.inWords()));
    return detail("changes", changes.stream().map(Difference::toMap).toList());
  }

  Draft accelerator(Accelerator accelerator) {
    acceleratorTypes.add(accelerator.type().name());
    return this;
  }

  Draft cluster(String cluster) {
    clusters.add(cluster);
    return this;
  }

  Draft team(String team) {
    teams.add(team);
    return this;
  }

  Finding build() {
    var audience =
        new Audience(List.copyOf(acceleratorTypes), List.copyOf(clusters), List.copyOf(teams));
    return new Finding(
        type,
        key(),
        subject,
        name,
        severity,
        title,
        String.join("\n", lines),
        List.copyOf(steps),
        details.toMap(),
        audience);
  }

  private static String shellWord(String word) {
    return word.matches("[\\w@%+=:,./-]+")
        ? word
        : "'" + Text.line(word).replace("'", "'\\''") + "'";
  }
}
