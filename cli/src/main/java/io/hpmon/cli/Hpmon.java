package io.hpmon.cli;

import io.hpmon.cli.source.AwsSession;
import io.hpmon.cli.source.Problem;
import io.hpmon.cli.source.SamConfig;
import io.hpmon.cli.source.Times;
import io.hpmon.cli.view.Terminal;
import io.hpmon.model.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command line. Results go to standard output; progress and errors to standard error. */
@Command(
    name = "hpmon",
    description = "Watches SageMaker HyperPod capacity, cluster policies and quotas.",
    mixinStandardHelpOptions = true,
    version = "hpmon 1.0.0",
    scope = ScopeType.INHERIT,
    usageHelpAutoWidth = true,
    subcommands = {
      DemoCommand.class,
      CheckCommand.class,
      SandboxCommand.class,
      StatusCommand.class,
      HistoryCommand.class,
      CostCommand.class,
      PlanCommand.class,
      AckCommand.class,
      SilenceCommand.class,
      RoutesCommand.class,
      ReportCommand.class,
      CalendarCommand.class,
      DoctorCommand.class,
      TestAlertCommand.class,
      AutoComplete.GenerateCompletion.class
    })
public final class Hpmon {
  /** For every error, since 1 and 2 are results of {@code check}. */
  static final int COULD_NOT = 3;

  enum Output {
    text,
    json,
    csv
  }

  @Option(
      names = "--profile",
      scope = ScopeType.INHERIT,
      paramLabel = "NAME",
      description = "The AWS profile to use.")
  private @Nullable String profile;

  @Option(
      names = "--region",
      scope = ScopeType.INHERIT,
      paramLabel = "REGION",
      description = "The AWS Region to use.")
  private @Nullable String region;

  @Option(
      names = "--output",
      scope = ScopeType.INHERIT,
      paramLabel = "FORMAT",
      description = "text (the default) or json; for cost also csv.")
  private Output output = Output.text;

  final Terminal terminal;

  private Hpmon(Terminal terminal) {
    this.terminal = terminal;
  }

  public static void main(String[] args) {
    System.exit(run(Terminal.system(), args));
  }

  /** Java itself would exit 1 on an error, which is a result of {@code check}. */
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
            .setExecutionStrategy(Hpmon::execute)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .registerConverter(Instant.class, text -> converted(Times::parse, text))
            .registerConverter(
                Duration.class, text -> converted(value -> Stage.parse(value).lead(), text))
            .setParameterExceptionHandler(
                (error, unused) ->
                    fail(
                        terminal,
                        error.getMessage()
                            + ". See "
                            + error.getCommandLine().getCommandSpec().qualifiedName()
                            + " --help."))
            .setExecutionExceptionHandler(
                (error, command, parsed) -> fail(terminal, Problem.explain(error)))
            .execute(args);
    // A full disk must not pass for an empty result.
    return terminal.out().checkError()
        ? fail(terminal, "standard output could not be written")
        : code;
  }

  boolean csv() {
    return output == Output.csv;
  }

  boolean json() {
    return output == Output.json;
  }

  AwsSession aws() {
    return new AwsSession(profile, region, SamConfig.find());
  }

  /** Refuses a format before the command has done anything. */
  private static int execute(CommandLine.ParseResult parsed) {
    List<CommandLine> path = parsed.asCommandLineList();
    CommandLine last = path.get(path.size() - 1);
    if (path.get(0).<Hpmon>getCommand().csv() && !(last.getCommand() instanceof CostCommand)) {
      throw new CommandLine.ParameterException(last, "only hpmon cost has --output csv");
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  private static <T> T converted(Function<String, T> parser, String text) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new CommandLine.TypeConversionException("'" + text + "': " + e.getMessage());
    }
  }

  private static int fail(Terminal terminal, String message) {
    terminal.note("hpmon: " + message);
    return COULD_NOT;
  }
}
