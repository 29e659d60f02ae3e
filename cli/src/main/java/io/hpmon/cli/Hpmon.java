package io.hpmon.cli;

import io.hpmon.cli.check.CaptureCommand;
import io.hpmon.cli.check.CheckCommand;
import io.hpmon.cli.command.HelpCommand;
import io.hpmon.cli.command.RootCommand;
import io.hpmon.cli.command.UsageErrors;
import io.hpmon.cli.cost.CostCommand;
import io.hpmon.cli.cost.ForecastCommand;
import io.hpmon.cli.demo.DemoCommand;
import io.hpmon.cli.demo.SandboxCommand;
import io.hpmon.cli.plan.PlanCommand;
import io.hpmon.cli.report.CalendarCommand;
import io.hpmon.cli.report.ReportCommand;
import io.hpmon.cli.routes.RoutesCommand;
import io.hpmon.cli.settings.SettingsCommand;
import io.hpmon.cli.source.MinutesNotes;
import io.hpmon.cli.source.Problem;
import io.hpmon.cli.source.Times;
import io.hpmon.cli.source.Version;
import io.hpmon.cli.stack.AckCommand;
import io.hpmon.cli.stack.DoctorCommand;
import io.hpmon.cli.stack.HistoryCommand;
import io.hpmon.cli.stack.SilenceCommand;
import io.hpmon.cli.stack.StatusCommand;
import io.hpmon.cli.stack.TestAlertCommand;
import io.hpmon.cli.view.Terminal;
import io.hpmon.model.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The command line. Results go to standard output; progress and errors to standard error. */
@Command(
    name = "hpmon",
    description =
        "Watches SageMaker HyperPod clusters, reserved capacity, cluster policies and quotas.",
    mixinStandardHelpOptions = true,
    version = "hpmon " + Version.CURRENT,
    scope = ScopeType.INHERIT,
    usageHelpAutoWidth = true,
    subcommands = {
      DemoCommand.class,
      CheckCommand.class,
      CaptureCommand.class,
      SandboxCommand.class,
      StatusCommand.class,
      HistoryCommand.class,
      CostCommand.class,
      ForecastCommand.class,
      PlanCommand.class,
      AckCommand.class,
      SilenceCommand.class,
      RoutesCommand.class,
      SettingsCommand.class,
      ReportCommand.class,
      CalendarCommand.class,
      DoctorCommand.class,
      TestAlertCommand.class,
      HelpCommand.class,
      AutoComplete.GenerateCompletion.class
    })
public final class Hpmon extends RootCommand {
  private Hpmon(Terminal terminal) {
    super(terminal);
  }

  public static void main(String[] args) {
    System.exit(run(Terminal.system(), args));
  }

  /**
   * Catches every error, because the JVM would exit with 1, which {@code check} uses for a warning.
   */
  static int run(Terminal terminal, String... args) {
    try {
      return dispatch(terminal, args);
    } catch (OutOfMemoryError e) {
      return fail(terminal, Problem.OUT_OF_MEMORY);
    } catch (RuntimeException | Error e) {
      return fail(terminal, e.toString());
    }
  }

  private static int dispatch(Terminal terminal, String... args) {
    int code =
        new CommandLine(new Hpmon(terminal))
            .setOut(terminal.out())
            .setErr(terminal.err())
            .setExpandAtFiles(false)
            .setExecutionStrategy(parsed -> execute(parsed, terminal))
            .setCaseInsensitiveEnumValuesAllowed(true)
            .registerConverter(Instant.class, text -> convert(Times::parse, text))
            .registerConverter(
                Duration.class, text -> convert(value -> Stage.parse(value).lead(), text))
            .setParameterExceptionHandler(
                (error, unused) -> fail(terminal, UsageErrors.explain(error)))
            .setExecutionExceptionHandler(
                (error, command, parsed) -> fail(terminal, Problem.explain(error)))
            .execute(args);
    // PrintWriter hides write errors, so a full disk would otherwise look like an empty result.
    return terminal.out().checkError()
        ? fail(terminal, "standard output could not be written")
        : code;
  }

  /** Rejects an output format that the command lacks, before the command changes anything. */
  private static int execute(CommandLine.ParseResult parsed, Terminal terminal) {
    List<CommandLine> path = parsed.asCommandLineList();
    Hpmon root = path.get(0).getCommand();
    CommandLine last = path.get(path.size() - 1);
    if (root.csv() && !(last.getCommand() instanceof CostCommand)) {
      throw new CommandLine.ParameterException(last, "only hpmon cost has --output csv");
    }
    if (root.yaml() && !(last.getCommand() instanceof SettingsCommand)) {
      throw new CommandLine.ParameterException(last, "only hpmon settings has --output yaml");
    }
    MinutesNotes.forOptions(last.getParseResult()).forEach(note -> terminal.note("Note: " + note));
    return new CommandLine.RunLast().execute(parsed);
  }

  private static <T> T convert(Function<String, T> parser, String text) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new CommandLine.TypeConversionException("'" + text + "': " + e.getMessage());
    }
  }

  private static int fail(Terminal terminal, String message) {
    terminal.note("hpmon: " + message);
    return EXIT_ERROR;
  }
}
