package io.hpmon.cli.command;

import io.hpmon.Internal;
import io.hpmon.cli.source.AwsSession;
import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.source.SamConfig;
import io.hpmon.cli.view.Terminal;
import java.nio.file.Path;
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
    csv,
    yaml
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
      names = "--config-env",
      scope = ScopeType.INHERIT,
      paramLabel = "NAME",
      description = "Take the stack, Region and profile from this environment of samconfig.toml.")
  private @Nullable String configEnv;

  @Option(
      names = "--config-file",
      scope = ScopeType.INHERIT,
      paramLabel = "FILE",
      description = "Read this TOML file instead of samconfig.toml.")
  private @Nullable Path configFile;

  @Option(
      names = "--output",
      scope = ScopeType.INHERIT,
      paramLabel = "FORMAT",
      description = "text (the default) or json. cost also has csv, and settings has yaml.")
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

  public boolean yaml() {
    return output == OutputFormat.yaml;
  }

  /** Whether the user named an environment or a file of SAM's, and so the stack that it deploys. */
  public boolean namesSamConfig() {
    return samConfig().namedByUser();
  }

  /** Finds the stack with this name, or else the configured one, and tells the user which it is. */
  public DeployedStack stack(@Nullable String name) {
    AwsSession aws = aws();
    DeployedStack stack =
        DeployedStack.find(aws, name != null ? name : aws.samConfig().stackName());
    terminal.note("Stack " + stack.name() + " in " + aws.region());
    return stack;
  }

  public AwsSession aws() {
    return new AwsSession(profile, region, samConfig());
  }

  private SamConfig samConfig() {
    return SamConfig.find(configFile, configEnv);
  }
}
