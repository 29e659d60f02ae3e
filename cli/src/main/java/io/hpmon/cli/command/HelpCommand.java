package io.hpmon.cli.command;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.cli.source.Problem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Unlike picocli's own help command, it takes commands of two words, such as silence add. */
@Command(name = "help", description = "Show the help for a command.")
@Internal
public final class HelpCommand implements Runnable {
  @Spec private @Nullable CommandSpec spec;

  @Parameters(paramLabel = "COMMAND", description = "A command, such as status or silence add.")
  private List<String> words = new ArrayList<>();

  @Override
  public void run() {
    CommandLine command = requireNonNull(spec).root().commandLine();
    for (String word : words) {
      CommandLine next = command.getSubcommands().get(word);
      if (next == null) {
        throw new Problem(UsageErrors.noSuchCommand(command, word));
      }
      command = next;
    }
    command.usage(command.getOut());
  }
}
