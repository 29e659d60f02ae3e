package io.hpmon.cli.source;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.aws.DynamoStore;
import io.hpmon.delivery.Envelope;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Routing;
import io.hpmon.lambda.Settings;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Silence;
import io.hpmon.model.Words;
import io.hpmon.model.health.BadSetting;
import io.hpmon.model.health.UnreadableItem;
import io.hpmon.poll.Store;
import io.hpmon.poll.StoreAdapter;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.support.Tasks;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.cloudformation.model.CloudFormationException;
import software.amazon.awssdk.services.cloudformation.model.Stack;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/**
 * A deployed monitor, found through its CloudFormation outputs.
 *
 * @param settings the settings in effect, in which each of {@code badSettings} has its default
 * @param parameters the stack's parameters, exactly as CloudFormation has them
 */
public record DeployedStack(
    AwsSession aws,
    String name,
    Scope home,
    Map<String, String> outputs,
    Settings settings,
    Store store,
    List<BadSetting> badSettings,
    Map<String, String> parameters) {
  private static final int PARALLEL_READS = 8;
  private static final int SCOPES_PER_PROGRESS_NOTE = 25;
  private static final int PAGES_PER_PROGRESS_NOTE = 500;

  /** How many envelopes of each lane {@link #undelivered} reads. */
  static final int MAX_ENVELOPES_PER_LANE = 1000;

  public DeployedStack(
      AwsSession aws,
      String name,
      Scope home,
      Map<String, String> outputs,
      Settings settings,
      Store store) {
    this(aws, name, home, outputs, settings, store, List.of());
  }

  public DeployedStack(
      AwsSession aws,
      String name,
      Scope home,
      Map<String, String> outputs,
      Settings settings,
      Store store,
      List<BadSetting> badSettings) {
    this(aws, name, home, outputs, settings, store, badSettings, Map.of());
  }

  public static DeployedStack find(AwsSession aws, String name) {
    Stack stack = describe(aws, name);
    var outputs = new HashMap<String, String>();
    stack.outputs().forEach(output -> outputs.put(output.outputKey(), output.outputValue()));
    var parameters = new HashMap<String, String>();
    for (var parameter : stack.parameters()) {
      parameters.put(parameter.parameterKey(), requireNonNullElse(parameter.parameterValue(), ""));
    }
    String table = outputs.get("TableName");
    Scope home = Scope.ofArn(outputs.getOrDefault("EventTopicArn", "")).orElse(null);
    if (table == null || home == null) {
      throw new Problem(
          "the stack %s (%s) does not have the outputs of a HyperPod Monitor"
                  .formatted(name, stack.stackStatusAsString())
              + ": check --stack, or wait for its deploy to end");
    }
    Settings given = Settings.ofParameters(parameters);
    List<BadSetting> bad = given.badSettings();
    Settings settings = given.without(bad);
    DynamoDbClient dynamoDb = aws.clients().dynamoDb();
    var store = new DynamoStore(() -> dynamoDb, table, settings.historyLifetime());
    return new DeployedStack(aws, name, home, outputs, settings, store, bad, parameters);
  }

  /** One line about the stored items that could not be read so far, if there are any. */
  @Internal
  public Optional<String> unreadableItemsNote() {
    List<UnreadableItem> items = monitorStore().unreadableItems();
    String count = Words.count(items.size(), "stored item");
    return items.stream()
        .findFirst()
        .map(first -> first.pk() + " " + first.sk() + ": " + first.reason())
        .map(example -> count + " could not be read, such as " + example);
  }

  public ZoneId zone() {
    return settings.thresholds().zone();
  }

  public boolean chat() {
    return outputs.containsKey("ChatTopicArn");
  }

  @Internal
  public Routing routing() {
    return new Routing(chat(), !settings.routesSecret().isEmpty(), settings.digest());
  }

  @Internal
  public MonitorStore monitorStore() {
    return StoreAdapter.of(store);
  }

  public List<Scope> watched() {
    return store.watched(home);
  }

  /** The silences that are in force or still to start. */
  public List<Silence> silences(Instant now) {
    return store.silences().stream()
        .filter(silence -> now.isBefore(silence.until()))
        .sorted(Comparator.comparing(Silence::until))
        .toList();
  }

  /** The first envelopes of every lane of the outbox. */
  public List<Envelope> undelivered() {
    var envelopes = new ArrayList<Envelope>();
    for (Optional<Lane> lane = store.nextLane(null);
        lane.isPresent();
        lane = store.nextLane(lane.get())) {
      envelopes.addAll(store.waiting(lane.get(), null, MAX_ENVELOPES_PER_LANE));
    }
    return envelopes;
  }

  public Observation observe(Instant now, Consumer<String> progress) {
    List<Scope> scopes = watched();
    List<ScopeState> states = states(scopes, progress);
    Function<Scope, Store.History> recent =
        scope -> store.history(scope, now.minus(Observation.RECENT), now);
    IntConsumer onPage =
        pages -> {
          if (pages % PAGES_PER_PROGRESS_NOTE == 0) {
            progress.accept("Read " + pages + " pages of the ledger...");
          }
        };
    return new Observation(
        "stack " + name,
        now,
        zone(),
        states,
        List.of(),
        List.of(),
        () -> Observation.latestFirst(each(scopes, "history", progress, recent).stream()),
        () -> monitorStore().ledger(states, now, onPage));
  }

  @Internal
  public List<ScopeState> states(List<Scope> scopes, Consumer<String> progress) {
    return each(scopes, "state", progress, store::load);
  }

  /** Reads something for each scope, in parallel, and reports progress when there are many. */
  public <T> List<T> each(
      List<Scope> scopes, String what, Consumer<String> progress, Function<Scope, T> read) {
    var done = new AtomicInteger();
    return Tasks.threaded()
        .map(
            scopes,
            PARALLEL_READS,
            scope -> {
              T result = read.apply(scope);
              int count = done.incrementAndGet();
              if (count % SCOPES_PER_PROGRESS_NOTE == 0) {
                progress.accept(
                    "Read the %s of %d of %d account-Region pairs..."
                        .formatted(what, count, scopes.size()));
              }
              return result;
            });
  }

  private static Stack describe(AwsSession aws, String name) {
    try (CloudFormationClient client = aws.client(CloudFormationClient.builder())) {
      return client.describeStacks(request -> request.stackName(name)).stacks().get(0);
    } catch (CloudFormationException e) {
      if ("ValidationError".equals(e.awsErrorDetails().errorCode())) {
        String toCheck = "--stack, --region and --profile" + aws.samConfig().asAlternativeToCheck();
        throw new Problem(
            "there is no stack " + name + " in " + aws.region() + ": check " + toCheck);
      }
      throw e;
    }
  }
}
