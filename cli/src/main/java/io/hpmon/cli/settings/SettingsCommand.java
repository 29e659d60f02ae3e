package io.hpmon.cli.settings;

import io.hpmon.Internal;
import io.hpmon.cli.command.StackOption;
import io.hpmon.cli.command.Subcommand;
import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.source.MinutesNotes;
import io.hpmon.cli.source.Problem;
import io.hpmon.cli.source.Version;
import io.hpmon.cli.view.Cell;
import io.hpmon.cli.view.Table;
import io.hpmon.cli.view.TableBuilder;
import io.hpmon.model.health.BadSetting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "settings",
    description = "Show the parameters of a stack, or check a settings file.",
    footer =
        "%nWith --output yaml, it writes a settings file for sam deploy --parameter-overrides"
            + " file://FILE.",
    subcommands = SettingsCheckCommand.class)
@Internal
public final class SettingsCommand extends Subcommand {
  /** {@code defaultValue} is null for a parameter that this version of hpmon does not know. */
  private record Setting(String name, String value, @Nullable String defaultValue) {
    boolean changed() {
      return defaultValue != null && !value.equals(defaultValue);
    }

    /** Not a table's JSON, which would leave out the empty values. */
    Map<String, Object> json() {
      var json = new LinkedHashMap<String, Object>();
      json.put("name", name);
      json.put("value", value);
      Optional.ofNullable(defaultValue).ifPresent(known -> json.put("default", known));
      json.put("changed", changed());
      return json;
    }
  }

  @Mixin StackOption stack = new StackOption();

  @Option(names = "--defaults", description = "Show the default values. This needs no stack.")
  private boolean defaults;

  @Override
  public Integer call() {
    if (defaults && stack.given()) {
      throw new Problem("choose one of --stack and --defaults");
    }
    StackTemplate template = StackTemplate.load();
    Map<String, String> values = defaults ? template.defaults() : deployedValues(template);
    if (root().yaml()) {
      terminal().out().print(SettingsFile.write(values, template));
      return 0;
    }
    Map<String, String> known = template.defaults();
    List<Setting> settings =
        values.entrySet().stream()
            .map(one -> new Setting(one.getKey(), one.getValue(), known.get(one.getKey())))
            .toList();
    printResult(
        () -> Map.of("settings", settings.stream().map(Setting::json).toList()),
        () -> {
          terminal().table(table(settings));
          if (settings.stream().anyMatch(Setting::changed)) {
            terminal().lines("* differs from the default.");
          }
        });
    return 0;
  }

  /** In the template's order, followed by any parameters of another version. */
  private Map<String, String> deployedValues(StackTemplate template) {
    DeployedStack deployed = stack.find(root());
    for (BadSetting bad : deployed.badSettings()) {
      terminal().note("Warning: " + bad.error() + ". The monitor uses the default instead.");
    }
    Version.mismatch(deployed).ifPresent(advice -> terminal().note("Note: " + advice));
    deployed
        .parameters()
        .forEach(
            (name, value) ->
                MinutesNotes.forValue(name, value)
                    .forEach(note -> terminal().note("Note: " + note)));
    Map<String, String> values = template.defaults();
    values.keySet().retainAll(deployed.parameters().keySet());
    values.putAll(new TreeMap<>(deployed.parameters()));
    return values;
  }

  private static Table table(List<Setting> settings) {
    return new TableBuilder<Setting>("Settings", "settings")
        .column("Name", setting -> setting.name() + (setting.changed() ? " *" : ""))
        .column(
            "Value",
            setting ->
                Cell.of(
                    shown(setting.value()),
                    setting.changed() ? Cell.Tone.WARNING : Cell.Tone.PLAIN))
        .column(
            "Default",
            setting -> Optional.ofNullable(setting.defaultValue()).map(SettingsCommand::shown))
        .build(settings);
  }

  static String shown(String value) {
    return value.isEmpty() ? "(empty)" : value;
  }
}
