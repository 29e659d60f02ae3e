package io.hpmon.cli.settings;

import static io.hpmon.cli.settings.SettingsCommand.shown;
import static java.util.Objects.requireNonNull;

import io.hpmon.cli.command.RootCommand;
import io.hpmon.cli.command.Subcommand;
import io.hpmon.cli.settings.SettingsReview.Mistake;
import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.source.Version;
import io.hpmon.cli.view.TableBuilder;
import io.hpmon.model.Fields;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "check",
    description = "List every problem in a settings file. It deploys nothing.",
    footer = "%nExits 0 if the file is valid, and 3 if it is not.")
final class SettingsCheckCommand extends Subcommand {
  /** {@code from} is null if the stack's version does not have the parameter. */
  private record Change(String name, @Nullable String from, String to) {
    Map<String, String> json() {
      var json = new LinkedHashMap<>(Map.of("name", name));
      Optional.ofNullable(from).ifPresent(value -> json.put("from", value));
      json.put("to", to);
      return json;
    }
  }

  @ParentCommand private @Nullable SettingsCommand parent;

  @Parameters(paramLabel = "FILE", description = "A YAML file with one parameter on each line.")
  private Path file = Path.of("");

  @Option(
      names = {"--stack", "--stack-name"},
      arity = "0..1",
      paramLabel = "NAME",
      description =
          "Also show what a deploy would change in this stack. After FILE, you can leave out the"
              + " name to use the stack in samconfig.toml.")
  private @Nullable String stack;

  @Override
  public Integer call() {
    StackTemplate template = StackTemplate.load();
    List<SettingsFile.Entry> entries = SettingsFile.read(file);
    Optional<DeployedStack> target = stack();
    Optional<Map<String, String>> deployed = target.map(DeployedStack::parameters);
    var review = new SettingsReview(template, entries, deployed.orElse(Map.of()));
    var warnings = new ArrayList<>(review.warnings());
    target.flatMap(Version::mismatch).ifPresent(warnings::add);
    deployed.ifPresent(values -> warnings.addAll(keptValues(template, review, values)));
    Optional<List<Change>> changes = deployed.map(values -> changes(review, values));

    var json = new LinkedHashMap<String, Object>();
    json.put("valid", review.mistakes().isEmpty());
    json.put("problems", review.mistakes().stream().map(SettingsCheckCommand::json).toList());
    json.put("warnings", warnings);
    changes.ifPresent(list -> json.put("changes", list.stream().map(Change::json).toList()));
    printResult(() -> json, () -> print(review.mistakes(), changes));
    warnings.forEach(warning -> terminal().note("Warning: " + warning));
    if (review.mistakes().isEmpty()) {
      return 0;
    }
    terminal().note("hpmon: " + file + " has " + Words.count(review.mistakes().size(), "problem"));
    return RootCommand.EXIT_ERROR;
  }

  private Optional<DeployedStack> stack() {
    if (stack != null) {
      return Optional.of(root().stack(stack.isEmpty() ? null : stack));
    }
    var beforeTheCommand = requireNonNull(parent).stack;
    return beforeTheCommand.given() || root().namesSamConfig()
        ? Optional.of(beforeTheCommand.find(root()))
        : Optional.empty();
  }

  private static List<Change> changes(SettingsReview review, Map<String, String> deployed) {
    return review.result().entrySet().stream()
        .filter(after -> !after.getValue().equals(deployed.get(after.getKey())))
        .map(after -> new Change(after.getKey(), deployed.get(after.getKey()), after.getValue()))
        .toList();
  }

  /** People expect that deleting a line resets the parameter, but the stack keeps its value. */
  private static List<String> keptValues(
      StackTemplate template, SettingsReview review, Map<String, String> deployed) {
    return template.defaults().entrySet().stream()
        .filter(one -> !review.sets(one.getKey()))
        .filter(one -> !deployed.getOrDefault(one.getKey(), one.getValue()).equals(one.getValue()))
        .map(
            one ->
                "%s is not in the file, so the stack keeps '%s' and does not go back to the default."
                    .formatted(one.getKey(), deployed.get(one.getKey())))
        .toList();
  }

  private void print(List<Mistake> mistakes, Optional<List<Change>> changes) {
    changes.ifPresent(
        list ->
            terminal()
                .table(
                    new TableBuilder<Change>("What a deploy would change", "changes")
                        .column("Name", Change::name)
                        .column(
                            "Now",
                            one -> one.from() == null ? "(new parameter)" : shown(one.from()))
                        .column("After the deploy", one -> shown(one.to()))
                        .build(list)));
    for (Mistake mistake : mistakes) {
      String where = mistake.line() == null ? "" : ":" + mistake.line();
      terminal().lines(Text.line(file + where + ": " + mistake.message()));
    }
    if (mistakes.isEmpty()) {
      terminal().lines(Text.line(file + " is valid."));
    }
  }

  private static Map<String, Object> json(Mistake mistake) {
    return new Fields()
        .put("line", mistake.line())
        .put("name", mistake.name())
        .put("message", mistake.message())
        .toMap();
  }
}
