package io.hpmon.cli.stack;

import io.hpmon.Internal;
import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.source.Problem;
import io.hpmon.model.AlertType;
import io.hpmon.model.Fields;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Words;
import io.hpmon.poll.commit.Acknowledger;
import io.hpmon.support.Time;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "ack",
    description =
        "Say that a resource's open conditions are in hand: people hear no more of them until they"
            + " get worse or end.")
@Internal
public final class AckCommand extends StackCommand {
  private static final int MAX_REASON_LENGTH = 2048;
  private static final Duration MAX_DURATION = Duration.ofDays(365);

  @Parameters(paramLabel = "RESOURCE", description = "Its name or ARN, as hpmon status shows it.")
  private String resource = "";

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      description = "Only this alert type, or a prefix such as 'reservation.*'.")
  private String type = "*";

  @Option(
      names = "--scope",
      paramLabel = "SCOPE",
      description = "Only in this account, Region or account/region.")
  private @Nullable String scope;

  @Option(
      names = "--reason",
      required = true,
      paramLabel = "TEXT",
      description = "What is being done, for whoever finds it.")
  private String reason = "";

  @Option(
      names = "--for",
      paramLabel = "DURATION",
      description =
          "End by itself after this long, such as 4h or 7d. What is still open is then announced"
              + " again.")
  private @Nullable Duration length;

  private record Match(Scope scope, String arn, String key) {}

  @Override
  int call(DeployedStack stack, Instant now) {
    if (reason.isBlank() || reason.length() > MAX_REASON_LENGTH) {
      throw new Problem("give a --reason, and keep it under 2,048 characters");
    }
    if (length != null && length.compareTo(MAX_DURATION) > 0) {
      throw new Problem(
          "an acknowledgement with --for lasts at most 365d: give a shorter one, or none");
    }
    Instant until = length == null ? null : now.plus(length).truncatedTo(ChronoUnit.SECONDS);
    List<Match> matches =
        stack
            .each(
                stack.watched().stream().filter(one -> scope == null || one.goesBy(scope)).toList(),
                "state",
                terminal()::progress,
                stack.store()::load)
            .stream()
            .flatMap(this::matchingConditions)
            .toList();
    List<String> scopes = matches.stream().map(one -> one.scope().id()).distinct().toList();
    if (scopes.size() > 1 && matches.stream().map(Match::arn).distinct().count() > 1) {
      throw new Problem(
          "more than one resource is called "
              + resource
              + ": give --scope, as one of "
              + Words.list(scopes));
    }
    String by = stack.aws().caller().arn();
    var acknowledger = new Acknowledger(stack.store(), stack.routing(), Time.SYSTEM);
    var acknowledged = new ArrayList<OpenCondition>();
    matches.stream()
        .collect(
            Collectors.groupingBy(
                Match::scope,
                LinkedHashMap::new,
                Collectors.mapping(Match::key, Collectors.toSet())))
        .forEach(
            (where, keys) ->
                acknowledged.addAll(
                    acknowledger.acknowledge(where, keys, by, reason.strip(), until)));
    if (acknowledged.isEmpty()) {
      throw new Problem(
          "nothing "
              + (type.equals("*") ? "" : "of the type " + type + " ")
              + "is open for "
              + resource
              + (scope == null ? "" : " in " + scope)
              + ": hpmon status lists what is");
    }
    printResult(
        () ->
            Map.of(
                "acknowledged",
                acknowledged.stream()
                    .map(
                        open ->
                            new Fields()
                                .put("key", open.finding().key())
                                .put("type", open.finding().type().label())
                                .put("condition", open.headline())
                                .put("until", until)
                                .toMap())
                    .toList()),
        () ->
            acknowledged.forEach(
                open ->
                    terminal()
                        .lines(
                            "Acknowledged"
                                + (until == null ? "" : " until " + Words.when(until, stack.zone()))
                                + ": "
                                + open.headline())));
    return 0;
  }

  private Stream<Match> matchingConditions(ScopeState state) {
    return state.resources().values().stream()
        .flatMap(
            tracked ->
                tracked.memory().open().values().stream()
                    .map(OpenCondition::finding)
                    .filter(
                        finding ->
                            AlertType.matches(type, finding.type().label())
                                && List.of(
                                        finding.name(), finding.subject(), tracked.resource().arn())
                                    .contains(resource))
                    .map(
                        finding ->
                            new Match(state.scope(), tracked.resource().arn(), finding.key())));
  }
}
