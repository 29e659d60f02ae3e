package io.hpmon.release;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Every command and flag, from picocli's model. */
final class CommandFacts {
  private CommandFacts() {}

  static List<String> of(CommandSpec command) {
    String lead = "command " + command.qualifiedName();
    var facts = new ArrayList<>(List.of(lead));
    for (OptionSpec option : command.options()) {
      for (String name : option.names()) {
        facts.add(lead + " flag " + name + " takes " + option.arity());
      }
      if (option.completionCandidates() != null) {
        option
            .completionCandidates()
            .forEach(value -> facts.add(lead + " flag " + name(option) + " allows " + value));
      }
    }
    command.positionalParameters().forEach(one -> facts.add(lead + " takes " + name(one)));
    // A new required flag breaks scripts. They share one line, so that adding one changes the line.
    facts.add(
        lead
            + " requires "
            + command.args().stream()
                .filter(ArgSpec::required)
                .map(CommandFacts::name)
                .sorted()
                .toList());
    command.subcommands().values().forEach(one -> facts.addAll(of(one.getCommandSpec())));
    return facts;
  }

  private static String name(ArgSpec argument) {
    return argument instanceof OptionSpec option ? option.longestName() : "an argument";
  }
}
