package io.hpmon.poll.table;

import static java.util.Objects.requireNonNull;

import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.route.service.OpenOnRoute;
import io.hpmon.model.Alert;
import io.hpmon.model.Kind;
import io.hpmon.model.Memory;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.Silence;
import io.hpmon.model.Text;
import io.hpmon.model.Tracked;
import io.hpmon.model.Transition;
import io.hpmon.model.health.LookupStatus;
import io.hpmon.model.health.MissingSubscription;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.model.money.LedgerPage;
import io.hpmon.model.read.PendingEvent;
import io.hpmon.model.reserved.PlanShare;
import io.hpmon.model.triage.NodeFaults;
import io.hpmon.model.triage.Note;
import io.hpmon.model.triage.NotificationClaim;
import io.hpmon.model.triage.NotifyingScope;
import io.hpmon.poll.table.Table.Write;
import io.hpmon.rules.Kinds;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The table's format: which record lives under which key. docs/architecture.md describes it. */
final class TableFormat {
  static final String SCOPES = "scopes";
  static final String OUTBOX = "outbox";
  static final String CLAIMS = "claims";
  static final String LOOKUPS = "lookups";
  static final String ROUTES = "routes";
  static final String LEDGER = "ledger";

  /** Sorts before every lane of the outbox, so that one query finds silences and waiting alerts. */
  static final String SILENCE = "!silence#";

  /** Sorts before the silences, so that the same query finds it. */
  static final String MISSING_SUBSCRIPTIONS = "!lapses";

  public record MissingSubscriptions(List<MissingSubscription> lapses) {}

  /** Sorts after every lane, so that many events cannot push a lane out of that query. */
  static final String EVENT = "~event#";

  /** A separate partition, so that polls do not read the alerts that wait for the digest. */
  static final String HELD = "held";

  /** The item in {@link #HELD} that lists the alerts which the last digest covered. */
  static final String COVERED = "!covered";

  /** {@code last} is the position of the last of those alerts; null if that is not known. */
  public record Covered(List<String> hashes, @Nullable String last) {}

  /** Below and above every sort key, all of which start with a printable ASCII character. */
  static final String FIRST = " ";

  static final String LAST = "\u007f";

  /** Matches {@code DESTINATION:LANE#URGENCY#SEQUENCE}. The last two are the position. */
  private static final Pattern ENVELOPE_KEY = Pattern.compile("([^:#]+:\\w[^#]*)#(\\w+#(.*))");

  /** A state item's data has a field per class of resource, so that JSON needs no type tags. */
  private static final Map<String, Class<?>> STATE_FIELDS =
      new HashMap<>(Map.of("goneAt", Instant.class, "memory", Memory.class));

  static {
    for (Kind kind : Kind.values()) {
      STATE_FIELDS.put(Kinds.of(kind).storedAs(), Kinds.of(kind).type());
    }
  }

  private TableFormat() {}

  static String statePartition(Scope scope) {
    return "state#" + scope.id();
  }

  static Scope scopeOfState(Item item) {
    return Scope.parse(item.pk().substring("state#".length()));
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

  static String partition(Lane lane) {
    return lane.equals(Lane.HELD) ? HELD : OUTBOX;
  }

  static String outboxKey(Lane lane, String position) {
    return lane.id() + "#" + position;
  }

  static Item of(ScopeHead head) {
    return Item.keyed(SCOPES, head.scope().id())
        .with("revision", head.revision())
        .with("polledAt", head.polledAt())
        .with("revisedAt", head.revisedAt())
        .with("accountName", head.accountName())
        .with("emptySince", head.emptySince())
        .with("restMinutes", head.rest().isZero() ? null : head.rest().toMinutes())
        .with("retiring", head.retiring() ? true : null)
        .with("retired", head.retired() ? true : null)
        .with(
            "baselined",
            head.baselined().stream().map(Kind::name).sorted().collect(Collectors.joining(" ")));
  }

  static ScopeHead head(Item item) {
    List<String> baselined = List.of(item.text("baselined").split(" ", -1));
    return new ScopeHead(
        Scope.parse(item.sk()),
        item.counter("revision"),
        time(item, "polledAt"),
        Kind.listed().stream()
            .filter(kind -> baselined.contains(kind.name()))
            .collect(Collectors.toSet()),
        item.attributes().containsKey("retired"),
        item.attributes().containsKey("retiring"),
        time(item, "revisedAt"),
        item.text("accountName").isEmpty() ? null : item.text("accountName"),
        time(item, "emptySince"),
        Duration.ofMinutes(item.number("restMinutes")));
  }

  static Item of(Scope scope, Tracked tracked) {
    Resource resource = tracked.resource();
    var data = new TreeMap<String, Object>(Map.of("memory", tracked.memory()));
    data.put(Kinds.of(resource.kind()).storedAs(), resource);
    if (tracked.goneAt() != null) {
      data.put("goneAt", tracked.goneAt());
    }
    return Item.keyed(statePartition(scope), stateKey(resource.arn()))
        .with("kind", resource.kind().name())
        .with("name", resource.name())
        .with("status", tracked.gone() ? Transition.GONE : resource.status())
        .with("version", tracked.version())
        .withData(data);
  }

  static Tracked tracked(Item item) {
    Map<?, ?> data = item.fields(STATE_FIELDS);
    for (Object value : data.values()) {
      if (value instanceof Resource resource
          && Kinds.of(resource.kind()).type().isInstance(resource)
          && stateKey(resource.arn()).equals(item.sk())
          && data.get("memory") instanceof Memory memory) {
        return new Tracked(resource, (Instant) data.get("goneAt"), memory, item.counter("version"));
      }
    }
    throw new IllegalArgumentException(
        "it is not the state of a resource with its key, of a kind that this version knows");
  }

  static Item of(Transition transition, String sequence, Duration lifetime) {
    String key = historyKey(transition.seenAt()) + "#" + sequence + "#transition";
    return Item.keyed(historyPartition(transition.scope()), key)
        .with("name", transition.name())
        .with("from", transition.from())
        .with("to", transition.to())
        .with("seenAt", transition.seenAt())
        .withData(transition)
        .expiring(transition.seenAt().plus(lifetime));
  }

  static boolean isTransition(Item item) {
    return item.sk().endsWith("#transition");
  }

  static Item of(Alert alert, String sequence, Duration lifetime) {
    String key = historyKey(alert.time()) + "#" + sequence + "#alert";
    return alertItem(historyPartition(alert.scope()), key, alert)
        .expiring(alert.time().plus(lifetime));
  }

  static Item of(Envelope envelope) {
    Lane lane = envelope.lane();
    return alertItem(partition(lane), outboxKey(lane, envelope.position()), envelope.alert())
        .with("retryRound", envelope.retryRound() == 0 ? null : (long) envelope.retryRound());
  }

  static Write delete(Envelope envelope) {
    Lane lane = envelope.lane();
    return Write.delete(partition(lane), outboxKey(lane, envelope.position()));
  }

  /** Empty if the item's key is not that of a waiting alert. */
  static Optional<Lane> lane(Item item) {
    Matcher key = ENVELOPE_KEY.matcher(item.sk());
    return key.matches() ? Optional.of(Lane.parse(key.group(1))) : Optional.empty();
  }

  static Envelope envelope(Item item) {
    Matcher key = ENVELOPE_KEY.matcher(item.sk());
    if (!key.matches()) {
      throw new IllegalArgumentException("its key is not that of a waiting alert");
    }
    return new Envelope(
        Lane.parse(key.group(1)),
        key.group(3),
        item.data(Alert.class),
        key.group(2),
        (int) item.number("retryRound"));
  }

  static Item of(Silence silence) {
    return Item.keyed(OUTBOX, SILENCE + silence.id()).withData(silence).expiring(silence.until());
  }

  static Item of(LookupStatus status) {
    return Item.keyed(LOOKUPS, status.scope().id() + "#" + status.operation())
        .withData(status)
        .expiring(status.at().plus(Duration.ofDays(30)));
  }

  /** The beginning of the sort keys of one plan's pages in one scope. */
  static String ledgerKey(Scope scope, String arn) {
    return scope.id() + "#" + Text.hash(arn) + "#";
  }

  static Item of(LedgerPage page, Duration lifetime) {
    Item item =
        Item.keyed(LEDGER, ledgerKey(page.scope(), page.terms().arn()) + page.from())
            .with("name", page.terms().name())
            .withData(page);
    return expiry(page, lifetime).map(item::expiring).orElse(item);
  }

  /**
   * Counts from the plan's end, since a page may be written long before. Empty if it has no end.
   */
  static Optional<Instant> expiry(LedgerPage page, Duration lifetime) {
    return page.terms().openEnded()
        ? Optional.empty()
        : Optional.of(page.terms().end().orElse(page.writtenAt()).plus(lifetime));
  }

  static String sharesPartition(String arn) {
    return "shared#" + Text.hash(arn);
  }

  static Write write(PlanShare share) {
    Item item = Item.keyed(sharesPartition(share.arn()), share.scope().id()).withData(share);
    return share.withdrawn() ? Write.delete(item.pk(), item.sk()) : Write.put(item);
  }

  static String acceptedPartition(String alertId) {
    return "accepted#" + alertId;
  }

  static Item accepted(Alert test, String destination) {
    return Item.keyed(acceptedPartition(test.id()), destination)
        .expiring(test.time().plus(Duration.ofDays(1)));
  }

  static boolean expired(Item item, Instant now) {
    return item.attributes().get("expiresAt") instanceof Long expiry
        && expiry <= now.getEpochSecond();
  }

  static Item of(RouteStatus status) {
    return Item.keyed(ROUTES, Text.hash(status.id())).withData(status);
  }

  static String openedPartition(String route) {
    return "opened#" + Text.hash(route);
  }

  /** The item expires in case no resolution comes, as when the resource's state was lost. */
  static Item of(String route, OpenOnRoute opened) {
    return Item.keyed(openedPartition(route), Text.hash(opened.alert().key()))
        .withData(opened)
        .expiring(opened.alert().time().plus(Duration.ofDays(400)));
  }

  static Item claim(Lane lane, String sender, Instant until) {
    return Item.keyed(CLAIMS, lane.id()).with("sender", sender).with("until", until.toEpochMilli());
  }

  static Item of(PendingEvent event) {
    return Item.keyed(OUTBOX, EVENT + event.id()).withData(event);
  }

  static String nodesPartition(Scope scope) {
    return "nodes#" + scope.id();
  }

  static Item of(Scope scope, NodeFaults node) {
    return Item.keyed(nodesPartition(scope), String.format(Locale.ROOT, "%03d", node.slot()))
        .withData(node)
        .expiring(node.latest().at().plus(Note.KEPT_FOR));
  }

  static PendingEvent event(Item item) {
    PendingEvent event = item.data(PendingEvent.class);
    if (!item.sk().equals(EVENT + event.id())) {
      throw new IllegalArgumentException("it is not the event that its key names");
    }
    return event;
  }

  static String hash(Envelope envelope) {
    return Text.hash(envelope.position()).substring(0, 12);
  }

  static Item covering(String digestId, Instant at, List<Envelope> held) {
    String last = held.isEmpty() ? null : held.get(held.size() - 1).position();
    return Item.keyed(HELD, COVERED)
        .with("digest", digestId)
        .with("at", at.toEpochMilli())
        .withData(new Covered(held.stream().map(TableFormat::hash).toList(), last));
  }

  static String claimPartition(String sharedAs) {
    return "teller#" + Text.hash(sharedAs);
  }

  static Item of(NotificationClaim claim) {
    NotifyingScope holder = requireNonNull(claim.holder());
    return Item.keyed(claimPartition(claim.sharedAs()), "-")
        .with("version", claim.version())
        .withData(holder)
        .expiring(holder.at().plus(Duration.ofDays(90)));
  }

  static Item quiet(String key, Instant until) {
    return Item.keyed("quiet#" + Text.hash(key), "-")
        .with("until", until.toEpochMilli())
        .expiring(until.plusSeconds(1));
  }

  /** Copies the whole item to a partition of its own, where it never expires. */
  static Item copy(Item unreadable, String digest) {
    var copy = new Item(new HashMap<>(unreadable.attributes()));
    return copy.with("pk", "unreadable#" + digest)
        .with("copiedFrom", unreadable.pk())
        .with("wasToExpireAt", copy.attributes().remove("expiresAt"));
  }

  private static @Nullable Instant time(Item item, String name) {
    return item.attributes().containsKey(name) ? Instant.parse(item.text(name)) : null;
  }

  private static Item alertItem(String pk, String sk, Alert alert) {
    return Item.keyed(pk, sk)
        .with("name", alert.finding().name())
        .with("type", alert.finding().type().label())
        .with("state", alert.state().label())
        .withData(alert);
  }
}
