package io.hpmon.cli.command;

import io.hpmon.Internal;
import io.hpmon.cli.source.Problem;
import io.hpmon.lambda.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The stack's parameters, for commands that run without a stack. */
@Internal
public final class ParameterOptions {
  private static final String EC2_RESERVATIONS = "Ec2Reservations";
  private static final List<String> NAMES =
      List.of(
          "ExpiryWarnings",
          "StartWarnings",
          "StuckAfter",
          "IdleBelowPercent",
          "IdleAfter",
          "IdleCostPage",
          "GpuIdleBelowPercent",
          "GpuIdleAfter",
          "OutagePercent",
          "OutageAfter",
          "UnderusedBelowPercent",
          "RenewalWarning",
          "RemindEvery",
          "Triage",
          EC2_RESERVATIONS,
          "TimeZone");

  @Option(
      names = "--parameter",
      paramLabel = "NAME=VALUE",
      description = "A value for one of the stack's parameters, such as TimeZone=Europe/Berlin.")
  private Map<String, String> given = new LinkedHashMap<>();

  boolean anyGiven() {
    return !given.isEmpty();
  }

  public Map<String, String> given() {
    return given;
  }

  /** Makes these the values of the parameters that the user did not give. */
  void fallBackOn(Map<String, String> others) {
    others.forEach(given::putIfAbsent);
  }

  /** For the live account, where EC2 is read only on request. */
  public Settings settings() {
    return settings("off");
  }

  /** For the demo and for saved files, of which all is read unless a parameter says otherwise. */
  public Settings settingsOffline() {
    return settings("on");
  }

  private Settings settings(String ec2ByDefault) {
    for (String name : given.keySet()) {
      if (!NAMES.contains(name)) {
        throw new Problem(
            "--parameter does not take "
                + name
                + "."
                + Spelling.suggestion(name, NAMES)
                + " It takes "
                + String.join(", ", NAMES));
      }
    }
    var all = new LinkedHashMap<>(given);
    all.putIfAbsent(EC2_RESERVATIONS, ec2ByDefault);
    return Settings.ofParameters(all);
  }
}
