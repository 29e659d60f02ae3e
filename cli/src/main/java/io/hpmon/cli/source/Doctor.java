package io.hpmon.cli.source;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Topic;
import io.hpmon.delivery.destination.Bursts;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.model.Kind;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Thresholds;
import io.hpmon.model.Words;
import io.hpmon.model.health.LookupStatus;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.model.reserved.ReservedBlock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.cloudwatch.CloudWatchClient;
import software.amazon.awssdk.services.cloudwatch.model.MetricAlarm;
import software.amazon.awssdk.services.cloudwatch.model.StateValue;

/** Checks each step between a poll and a person, and reports where an alert would get stuck. */
public final class Doctor {
  /** Only {@code PROBLEM} means that something must be fixed. {@code NOTE} is for information. */
  public enum Verdict {
    OK,
    NOTE,
    PROBLEM
  }

  /** The result of one check, with a shell command that fixes the problem if there is one. */
  public record Check(String name, Verdict verdict, String detail, @Nullable String command) {
    public Check(String name, Verdict verdict, String detail) {
      this(name, verdict, detail, null);
    }
  }

  private final DeployedStack stack;
  private final Observation observation;

  /** Work is late after two poll intervals, plus two minutes for a crashed poll's claim to end. */
  private final Duration allowedDelay;

  public Doctor(DeployedStack stack, Observation observation) {
    this.stack = stack;
    this.observation = observation;
    this.allowedDelay = stack.settings().pollInterval().multipliedBy(2).plusMinutes(2);
  }

  public List<Check> examine() {
    List<Envelope> waiting = stack.undelivered();
    Check alarms = alarms();
    Check polls = polls(alarms.verdict() == Verdict.OK);
    var checks = new ArrayList<>(List.of(polls, blindness(), outbox(waiting), silences(), alarms));
    List<RouteStatus> routes = List.of();
    if (!stack.settings().routesSecret().isEmpty()) {
      routes =
          stack.monitorStore().routeStore().statuses().stream()
              .filter(status -> !status.removed())
              .toList();
      checks.addAll(
          new RouteChecks(routes, waiting, observation.states(), observation.now()).checks());
    }
    checks.addAll(SubscriberChecks.of(stack, !routes.isEmpty()));
    checks.addAll(deniedLookups());
    checks.addAll(new GpuChecks(observation).checks());
    checks.addAll(setupMistakes());
    checks.addAll(new SettingsChecks(stack).checks());
    stack
        .unreadableItemsNote()
        .ifPresent(note -> checks.add(new Check("Table", Verdict.NOTE, note)));
    return checks;
  }

  private Check polls(boolean noAlarm) {
    List<ScopeHead> heads = observation.states().stream().map(ScopeState::head).toList();
    // A new stack has not polled yet. If its first poll never comes, NoPollAlarm goes off.
    if (noAlarm && heads.get(0).polledAt() == null) {
      return new Check(
          "Last poll",
          Verdict.NOTE,
          "The stack has not polled yet. The first poll comes within "
              + Words.span(stack.settings().pollInterval())
              + " of the deploy.");
    }
    List<String> late =
        heads.stream()
            .filter(head -> head.lateBy(allowedDelay, observation.now()))
            .map(head -> head.scope().id() + " (" + ago(head.polledAt()) + ")")
            .toList();
    if (late.isEmpty()) {
      String scopes = Words.count(heads.size(), "account-Region pair");
      return new Check("Last poll", Verdict.OK, ago(heads.get(0).polledAt()) + ", " + scopes);
    }
    String remedy = "Read PollFunction's log, and check that its schedule is enabled.";
    return new Check("Last poll", Verdict.PROBLEM, "Overdue: " + Words.list(late) + ". " + remedy);
  }

  private Check blindness() {
    List<Finding> blind =
        observation.openFindings().filter(open -> open.type() == AlertType.MONITOR_BLIND).toList();
    if (blind.isEmpty()) {
      return new Check("Reading", Verdict.OK, "Every watched account and Region can be read");
    }
    String scopes = Words.list(blind.stream().map(Finding::subject).toList());
    String remedy = blind.get(0).nextSteps().get(0);
    return new Check("Reading", Verdict.PROBLEM, "Cannot read " + scopes + ". " + remedy);
  }

  private List<Check> setupMistakes() {
    return ReservedBlock.owners(observation.states()).keySet().stream()
        .filter(reserved -> reserved.hasTimeLeft(observation.now()))
        .flatMap(
            reserved ->
                reserved
                    .setupMistake()
                    .map(mistake -> Words.named(reserved) + ": " + mistake)
                    .stream())
        .map(detail -> new Check("Tags", Verdict.NOTE, detail))
        .toList();
  }

  /** A denied lookup is only a note: the rest of the monitor works without it. */
  private List<Check> deniedLookups() {
    var scopes = new TreeMap<String, List<String>>();
    for (LookupStatus status : stack.monitorStore().lookups()) {
      if (status.denial() != null && stillCalled(status.operation())) {
        scopes
            .computeIfAbsent(status.operation(), unused -> new ArrayList<>())
            .add(status.scope().id() + " (" + ago(status.at()) + ")");
      }
    }
    return scopes.entrySet().stream()
        .map(
            denied ->
                "Denied in "
                    + Words.list(denied.getValue())
                    + ", so "
                    + effectOfDenying(denied.getKey())
                    + ". Grant "
                    + AwsOperation.iamAction(denied.getKey())
                    + ": deploy this version's templates, and check service control policies.")
        .map(detail -> new Check("Lookups", Verdict.NOTE, detail))
        .toList();
  }

  private boolean stillCalled(String operation) {
    Thresholds thresholds = stack.settings().thresholds();
    return operation.equals(AwsOperation.GetMetricData.name())
        ? thresholds.gpuIdleBelow().signum() > 0
        : thresholds.turnedOff().stream().noneMatch(kind -> kind.listOperation().equals(operation));
  }

  private static String effectOfDenying(String operation) {
    if (List.of(AwsOperation.DescribeSubnets.name(), AwsOperation.ListServiceQuotas.name())
        .contains(operation)) {
      return "plans are not fully checked before they start";
    }
    if (operation.equals(AwsOperation.GetMetricData.name())) {
      return "GPU utilisation is unknown";
    }
    return Kind.lookedUp().stream()
        .filter(kind -> kind.listOperation().equals(operation))
        .findFirst()
        .map(kind -> kind.noun() + "s are not watched")
        .orElse("alerts have less detail");
  }

  /** Leaves out routes, which {@link RouteChecks} covers. */
  private Check outbox(List<Envelope> all) {
    List<Envelope> waiting =
        all.stream()
            .filter(envelope -> !envelope.lane().destination().equals(Lane.ROUTES.destination()))
            .toList();
    Envelope oldest = waiting.stream().min(Comparator.comparing(Doctor::due)).orElse(null);
    if (oldest == null) {
      return new Check("Outbox", Verdict.OK, "Empty");
    }
    String count =
        Words.count(
            waiting.stream().map(envelope -> envelope.alert().id()).distinct().count(), "alert");
    return due(oldest).isBefore(observation.now().minus(allowedDelay))
        ? new Check(
            "Outbox",
            Verdict.PROBLEM,
            count
                + " or more undelivered, the oldest from "
                + ago(oldest.alert().time())
                + ". PollFunction's log has the answer from SNS.")
        : new Check("Outbox", Verdict.OK, count + " waiting for the next poll");
  }

  /** A notice in a burst is due later, because it waits to be sent together with the others. */
  private static Instant due(Envelope envelope) {
    Alert alert = envelope.alert();
    return alert.burst() && !envelope.lane().destination().equals(Topic.EVENT.name())
        ? alert.time().plus(Bursts.LONGEST)
        : alert.time();
  }

  private Check silences() {
    int count = stack.silences(observation.now()).size();
    return count == 0
        ? new Check("Silences", Verdict.OK, "None")
        : new Check(
            "Silences", Verdict.NOTE, count + " active or scheduled: see hpmon silence list");
  }

  private Check alarms() {
    List<String> names = List.of(stack.outputs().getOrDefault("AlarmNames", "").split(",", -1));
    var alarms = new HashMap<String, MetricAlarm>();
    try (CloudWatchClient client = stack.aws().client(CloudWatchClient.builder())) {
      for (var alarm : client.describeAlarms(request -> request.alarmNames(names)).metricAlarms()) {
        alarms.put(alarm.alarmName(), alarm);
      }
    }
    var faults = new ArrayList<String>();
    for (String name : names) {
      MetricAlarm alarm = alarms.get(name);
      if (alarm == null) {
        faults.add(name + " is missing");
      } else if (alarm.stateValue() == StateValue.ALARM) {
        faults.add(name + " is in ALARM");
      } else if (Objects.equals(alarm.actionsEnabled(), false)) {
        faults.add(name + " has its actions disabled");
      }
    }
    return faults.isEmpty()
        ? new Check("Alarms", Verdict.OK, "None of " + names.size() + " is in ALARM")
        : new Check(
            "Alarms",
            Verdict.PROBLEM,
            Words.list(faults) + ". docs/reliability.md says what to do.");
  }

  private String ago(@Nullable Instant time) {
    return time == null ? "never" : Words.span(Duration.between(time, observation.now())) + " ago";
  }
}
