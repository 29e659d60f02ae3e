package io.hpmon.aws;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.model.Alert;
import io.hpmon.model.Cluster;
import io.hpmon.model.Governed;
import io.hpmon.model.Kind;
import io.hpmon.model.Memory;
import io.hpmon.model.Plan;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.Silence;
import io.hpmon.model.Text;
import io.hpmon.model.Tracked;
import io.hpmon.model.Transition;
import io.hpmon.model.Watch;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table's format: which record lives under which key. docs/architecture.md describes it. */
final class Items {
  static final String SCOPES = "scopes";
  static final String OUTBOX = "outbox";
  static final String CLAIMS = "claims";

  /** Sorts before every lane of the outbox, so that one query finds silences and waiting alerts. */
  static final String SILENCE = "!silence#";

  /** A state item's data, with a field per class so that JSON needs no type tags. */
  public record State(
      @Nullable Governed governed,
      @Nullable Plan plan,
      @Nullable Cluster cluster,
      @Nullable Watch watch,
      @Nullable Instant goneAt,
      Memory memory) {}

  private Items() {}

  static String statePartition(Scope scope) {
    return "state#" + scope.id();
  }

  static String historyPartition(Scope scope) {
    return "history#" + scope.id();
  }

  /** A sort key holds 1,024 bytes, and a plan's ARN may have twice that. */
  static String stateKey(String arn) {
    return Text.bytes(arn) <= 1024 ? arn : Text.hash(arn);
  }

  static String historyKey(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  static String outboxKey(Lane lane, String position) {
    return lane.id() + "#" + position;
  }

  static Item of(ScopeHead head) {
    return Item.keyed(SCOPES, head.scope().id())
        .with("revision", head.revision())
        .with("polledAt", head.polledAt() == null ? null : head.polledAt().toString())
        .with(
            "baselined",
            head.baselined().stream().map(Kind::name).sorted().collect(Collectors.joining(" ")));
  }

  static ScopeHead head(Item item) {
    List<String> baselined = List.of(item.text("baselined").split(" ", -1));
    return new ScopeHead(
        Scope.parse(item.text("sk")),
        item.number("revision"),
        Instant.parse(item.text("polledAt")),
        Kind.listed().stream()
            .filter(kind -> baselined.contains(kind.name()))
            .collect(Collectors.toSet()),
        item.attributes().containsKey("retired"));
  }

  static Item of(Scope scope, Tracked tracked) {
    Resource resource = tracked.resource();
    var state =
        new State(
            resource instanceof Governed governed ? governed : null,
            resource instanceof Plan plan ? plan : null,
            resource instanceof Cluster cluster ? cluster : null,
            resource instanceof Watch watch ? watch : null,
            tracked.goneAt(),
            tracked.memory());
    return Item.keyed(statePartition(scope), stateKey(resource.arn()))
        .with("kind", resource.kind().name())
        .with("name", resource.name())
        .with("status", tracked.gone() ? Transition.GONE : resource.status())
        .with("version", tracked.version())
        .withData(state);
  }

  static Tracked tracked(Item item) {
    State state = item.data(State.class);
    Resource resource =
        Stream.<@Nullable Resource>of(
                state.governed(), state.plan(), state.cluster(), state.watch())
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow();
    return new Tracked(resource, state.goneAt(), state.memory(), item.number("version"));
  }

  static Item of(Transition transition, String sequence, Duration lifetime) {
    return Item.keyed(
            historyPartition(transition.scope()),
            historyKey(transition.seenAt()) + "#" + sequence + "#transition")
        .with("name", transition.name())
        .with("from", transition.from())
        .with("to", transition.to())
        .with("seenAt", transition.seenAt().toString())
        .withData(transition)
        .expiring(transition.seenAt().plus(lifetime));
  }

  static boolean isTransition(Item item) {
    return item.text("sk").endsWith("#transition");
  }

  static Item of(Alert alert, String sequence, Duration lifetime) {
    return about(
            alert,
            Item.keyed(
                historyPartition(alert.scope()),
                historyKey(alert.time()) + "#" + sequence + "#alert"))
        .expiring(alert.time().plus(lifetime));
  }

  static Item of(Envelope envelope) {
    return about(
        envelope.alert(), Item.keyed(OUTBOX, outboxKey(envelope.lane(), envelope.position())));
  }

  static Envelope envelope(Item item) {
    String[] key = item.text("sk").split("#", 3);
    return new Envelope(Lane.parse(key[0]), key[2], item.data(Alert.class));
  }

  static Item of(Silence silence) {
    return Item.keyed(OUTBOX, SILENCE + silence.id()).withData(silence).expiring(silence.until());
  }

  static Item quiet(Alert notice, Instant until) {
    return Item.keyed("quiet#" + Text.hash(notice.key()), "-")
        .with("until", until.toEpochMilli())
        .expiring(until.plusSeconds(1));
  }

  private static Item about(Alert alert, Item item) {
    return item.with("name", alert.finding().name())
        .with("type", alert.finding().type().label())
        .with("state", alert.state().label())
        .withData(alert);
  }
}
