package io.hpmon.cli.command;

import io.hpmon.Internal;
import io.hpmon.cli.source.AwsSession;
import io.hpmon.cli.source.SamConfig;
import io.hpmon.cli.view.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that every command accepts, and the terminal that it prints to. */
@Internal
public abstract class RootCommand {
  /** The exit code of every error. {@code check} uses 1 and 2 for its results. */
  public static final int EXIT_ERROR = 3;

  private enum OutputFormat {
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
  private OutputFormat output = OutputFormat.text;

  final Terminal terminal;

  protected RootCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  public boolean csv() {
    return output == OutputFormat.csv;
  }

  public boolean json() {
    return output == OutputFormat.json;
  }

  public AwsSession aws() {
    return new AwsSession(profile, region, SamConfig.find());
  }
}
