package io.hpmon.cli.command;

import io.hpmon.Internal;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Explains a mistake on the command line, with the command or option that was probably meant. */
@Internal
public final class UsageErrors {
  private UsageErrors() {}

  public static String explain(ParameterException error) {
    CommandLine command = error.getCommandLine();
    // A mistyped required option is reported as a missing one, so look for unknown words first.
    List<String> unknown = command.getUnmatchedArguments();
    if (!unknown.isEmpty() && unknown.get(0).startsWith("--")) {
      String option = unknown.get(0).split("=", 2)[0];
      return "there is no option "
          + option
          + "."
          + Spelling.suggestion(option, command.getCommandSpec().optionsMap().keySet())
          + seeHelp(command);
    }
    if (!unknown.isEmpty()
        && !unknown.get(0).startsWith("-")
        && !command.getSubcommands().isEmpty()) {
      return noSuchCommand(command, unknown.get(0));
    }
    return error.getMessage() + "." + seeHelp(command);
  }

  static String noSuchCommand(CommandLine parent, String typed) {
    return "there is no command '"
        + typed
        + "'."
        + Spelling.suggestion(typed, parent.getSubcommands().keySet())
        + seeHelp(parent);
  }

  private static String seeHelp(CommandLine command) {
    return " See " + command.getCommandSpec().qualifiedName() + " --help.";
  }
}
