package io.hpmon.cli.stack;

import io.hpmon.Internal;
import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.source.Problem;
import io.hpmon.model.AlertType;
import io.hpmon.model.Fields;
import io.hpmon.model.Finding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Tracked;
import io.hpmon.model.Words;
import io.hpmon.poll.commit.Acknowledger;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "ack",
    description =
        "Acknowledge a resource's open conditions. People get no more messages about a condition"
            + " until it gets worse or ends.")
@Internal
public final class AckCommand extends StackCommand {
  private static final int MAX_REASON_LENGTH = 2048;
  private static final Duration MAX_DURATION = Duration.ofDays(365);

  @Parameters(
      paramLabel = "RESOURCE",
      description = "The resource's name or ARN, as hpmon status shows it.")
  private String resource = "";

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      description = "Only this alert type, or a prefix such as 'reservation.*'.")
  private String type = "*";

  @Option(
      names = "--scope",
      paramLabel = "WHERE",
      description = "Only in this account, Region or account/region.")
  private @Nullable String scope;

  @Option(
      names = "--reason",
      required = true,
      paramLabel = "TEXT",
      description = "What you are doing about the problem. Other people see this text.")
  private String reason = "";

  @Option(
      names = "--for",
      paramLabel = "DURATION",
      description =
          "End the acknowledgement after this time, such as 4h or 7d. Conditions that are still"
              + " open are then sent again.")
  private @Nullable Duration length;

  @Override
  int call(DeployedStack stack, Instant now) {
    if (reason.isBlank() || reason.length() > MAX_REASON_LENGTH) {
      throw new Problem("give a --reason, and keep it under 2,048 characters");
    }
    if (length != null && length.compareTo(MAX_DURATION) > 0) {
      throw new Problem(
          "an acknowledgement with --for lasts at most 365d: give a shorter time, or leave out"
              + " --for");
    }
    Instant until = length == null ? null : now.plus(length).truncatedTo(ChronoUnit.SECONDS);
    List<Scope> watched =
        stack.watched().stream()
            .filter(candidate -> scope == null || candidate.goesBy(scope))
            .toList();
    var keysByScope = new LinkedHashMap<Scope, Set<String>>();
    var arns = new HashSet<String>();
    for (ScopeState state : stack.states(watched, terminal()::progress)) {
      for (Tracked tracked : state.resources().values()) {
        for (OpenCondition open : tracked.memory().open().values()) {
          if (matches(open.finding(), tracked.resource().arn())) {
            keysByScope
                .computeIfAbsent(state.scope(), unused -> new HashSet<>())
                .add(open.finding().key());
            arns.add(tracked.resource().arn());
          }
        }
      }
    }
    if (keysByScope.size() > 1 && arns.size() > 1) {
      String scopes = Words.list(keysByScope.keySet().stream().map(Scope::id).toList());
      throw new Problem(
          "more than one resource is called " + resource + ": give --scope, as one of " + scopes);
    }
    String by = stack.aws().caller().arn();
    var acknowledger = new Acknowledger(stack.store(), stack.routing(), Time.SYSTEM);
    var acknowledged = new ArrayList<OpenCondition>();
    keysByScope.forEach(
        (where, keys) ->
            acknowledged.addAll(acknowledger.acknowledge(where, keys, by, reason.strip(), until)));
    if (acknowledged.isEmpty()) {
      String ofType = type.equals("*") ? "" : "of the type " + type + " ";
      String target = resource + (scope == null ? "" : " in " + scope);
      throw new Problem(
          "nothing "
              + ofType
              + "is open for "
              + target
              + ": hpmon status lists the open conditions");
    }
    String label =
        "Acknowledged" + (until == null ? "" : " until " + Words.when(until, stack.zone()));
    printResult(
        () -> Map.of("acknowledged", acknowledged.stream().map(open -> json(open, until)).toList()),
        () -> acknowledged.forEach(open -> terminal().lines(label + ": " + open.headline())));
    return 0;
  }

  private boolean matches(Finding finding, String arn) {
    return AlertType.matches(type, finding.type().label())
        && List.of(finding.name(), finding.subject(), arn).contains(resource);
  }

  private static Map<String, Object> json(OpenCondition open, @Nullable Instant until) {
    return new Fields()
        .put("key", open.finding().key())
        .put("type", open.finding().type().label())
        .put("condition", open.headline())
        .put("until", until)
        .toMap();
  }
}
