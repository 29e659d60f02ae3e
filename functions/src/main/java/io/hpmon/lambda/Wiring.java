package io.hpmon.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import io.hpmon.aws.AwsScopeClient;
import io.hpmon.aws.Clients;
import io.hpmon.aws.DynamoStore;
import io.hpmon.aws.MemberRoles;
import io.hpmon.aws.OrganizationDirectory;
import io.hpmon.aws.RouteHttp;
import io.hpmon.aws.SdkSecret;
import io.hpmon.aws.SnsPublisher;
import io.hpmon.aws.SqsScopeQueue;
import io.hpmon.delivery.Courier;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Relay;
import io.hpmon.delivery.Routing;
import io.hpmon.delivery.destination.Destinations;
import io.hpmon.delivery.route.RouteCleanup;
import io.hpmon.delivery.route.RouteRelay;
import io.hpmon.delivery.route.config.RoutesSecret;
import io.hpmon.model.Scope;
import io.hpmon.model.Thresholds;
import io.hpmon.model.health.BadSetting;
import io.hpmon.model.health.StackStatus;
import io.hpmon.poll.DigestWriter;
import io.hpmon.poll.Fleet;
import io.hpmon.poll.MemoryStore;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.Notices;
import io.hpmon.poll.Poll;
import io.hpmon.poll.PrintingPublisher;
import io.hpmon.poll.Roster;
import io.hpmon.poll.TableUpkeep;
import io.hpmon.poll.fleet.EmptyScopeSchedule;
import io.hpmon.poll.fleet.ScopeRetirement;
import io.hpmon.poll.health.RouteChangeReporter;
import io.hpmon.poll.health.SubscriptionCheck;
import io.hpmon.poll.health.UnreadableItemReporter;
import io.hpmon.poll.read.ScopeClient;
import io.hpmon.poll.store.MonitorStore;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Tasks;
import io.hpmon.support.Time;
import java.io.PrintStream;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.services.sagemaker.SageMakerClient;
import software.amazon.awssdk.services.sns.SnsClient;

/**
 * Builds the parts that a function needs from its settings. SDK clients are slow to build, so each
 * is built on a thread of its own, and waited for at its first use.
 */
final class Wiring {
  /** The settings, with the default in place of each of {@link #badSettings}. */
  final Settings settings;

  final List<BadSetting> badSettings;
  final Thresholds thresholds;
  final Scope home;
  final boolean dryRun;
  final Log log;
  final Time time = Time.SYSTEM;
  final Tasks tasks = Tasks.threaded();
  final Clients clients;
  final MonitorStore store;

  /** Account names by id, from Organizations or from a worker's messages. */
  final Map<String, String> accountNames = new ConcurrentHashMap<>();

  private final Map<String, Supplier<SageMakerClient>> sageMakers = new ConcurrentHashMap<>();

  private @Nullable Supplier<SnsClient> sns;

  Wiring(Map<String, String> environment, PrintStream out) {
    // A second core can do this while the first sets up TLS.
    tasks.start(Clients::preload);
    var given = new Settings(environment);
    log = new Log(out, given.text("StackName"), time);
    ErrorLog.logTo(log::caught);
    badSettings = given.badSettings();
    settings = given.without(badSettings);
    thresholds = settings.thresholds();
    home = settings.home();
    dryRun = settings.dryRun();

    ProfileFile none = ProfileFile.aggregator().build();
    clients =
        new Clients(
            home.region(),
            EnvironmentVariableCredentialsProvider.create(),
            Clients.http(),
            config -> config.defaultProfileFile(none));
    store =
        dryRun
            ? new MemoryStore(settings.historyLifetime())
            : new DynamoStore(
                tasks.start(clients::dynamoDb),
                settings.required("TableName"),
                settings.historyLifetime());
  }

  static Wiring fromEnvironment() {
    return new Wiring(System.getenv(), System.out);
  }

  /** Only the scheduled poll reads the routes and sends to them. */
  Monitor scheduledMonitor() {
    if (!routed()) {
      return new Monitor(poll(null), courier());
    }
    var relay =
        new RouteRelay(
            store,
            store.routeStore(),
            new RoutesSecret(
                new SdkSecret(clients, settings.routesSecret()), time, settings.pollInterval()),
            routeChangeReporter(),
            new RouteRelay.Setup(
                new RouteHttp(),
                time,
                thresholds.zone(),
                settings.pollInterval(),
                tasks,
                !settings.local()));
    Routing routing = settings.local() ? routing() : routing().knowingRoutes(relay::anyTakes);
    return new Monitor(poll(null, routing, relay::describe), courier(relay));
  }

  TableUpkeep upkeep() {
    return new TableUpkeep(
        store,
        settings.digest(),
        routed() ? null : new RouteCleanup(store, store.routeStore(), routeChangeReporter()),
        time.now());
  }

  private RouteChangeReporter routeChangeReporter() {
    return new RouteChangeReporter(store, routing(), home, thresholds.zone(), time);
  }

  Courier courier() {
    return courier(null);
  }

  private Courier courier(@Nullable Relay relay) {
    Publisher publisher =
        dryRun ? new PrintingPublisher(log::dryRun) : new SnsPublisher(sns(), settings.topics());
    Destinations destinations =
        Destinations.of(publisher, new Routing(settings.chat(), routed()), thresholds.zone(), time);
    // A dry run prints its mail, so it sends one message at a time to keep the lines apart.
    return new Courier(
        store,
        store,
        settings.local() ? destinations.droppingNothing() : destinations,
        dryRun ? Tasks.SERIAL : tasks,
        relay);
  }

  Notices notices() {
    return new Notices(store, routing(), connector(null), time);
  }

  /**
   * Without {@code roles} it polls the stack's own account. A worker passes them to poll others.
   */
  Poll poll(@Nullable MemberRoles roles) {
    return poll(roles, routing(), stack -> stack);
  }

  private Poll poll(
      @Nullable MemberRoles roles, Routing routing, UnaryOperator<StackStatus> described) {
    StackStatus stack =
        StackStatus.of(
                dryRun
                    ? List.of()
                    : List.of("--stack", settings.text("StackName"), "--region", home.region()),
                roles == null ? badSettings : List.of())
            .withLocal(settings.local());
    sageMaker(home.region(), settings.sandbox());
    Roster roster = roster();
    // A local run may not have been told of the stack's accounts, and must not page for them.
    boolean otherAccounts =
        !dryRun
            && (settings.local()
                || roster.organization()
                || roster.partial()
                || !Set.of(home.account()).containsAll(roster.accounts()));
    return new Poll(
        store,
        connector(roles),
        new Poll.Setup(
            thresholds,
            routing,
            () -> described.apply(stack),
            otherAccounts,
            settings.triage() && !dryRun,
            roles == null ? EmptyScopeSchedule.NONE : settings.emptyScopeSchedule(),
            roster.organization() ? accountNames : null),
        time,
        tasks);
  }

  private ScopeClient.Connector connector(@Nullable MemberRoles roles) {
    URI sandbox = settings.sandbox();
    return scope -> {
      AwsCredentialsProvider credentials = null;
      if (sandbox != null) {
        credentials =
            StaticCredentialsProvider.create(AwsBasicCredentials.create("sandbox", "sandbox"));
      } else if (roles != null && !scope.account().equals(home.account())) {
        credentials = roles.assume(scope);
      }
      return new AwsScopeClient(
          clients, sageMaker(scope.region(), sandbox).get(), scope, credentials, sandbox);
    };
  }

  /**
   * Null under {@code sam local}, which may lack the deployed parameters and would then retire
   * scopes.
   */
  @Nullable Fleet fleet() {
    if (settings.local() && !settings.text("ScopeQueueUrl").startsWith("http")) {
      return null;
    }
    Roster roster = roster();
    boolean alone = dryRun || roster.homeOnly();
    return new Fleet(
        alone ? new Roster(home, Set.of(), Set.of(), false, Set.of()) : roster,
        new OrganizationDirectory(clients),
        new SqsScopeQueue(clients, alone ? "" : settings.required("ScopeQueueUrl"), tasks),
        new ScopeRetirement(store, routing(), thresholds.zone(), settings.triage()),
        alone ? EmptyScopeSchedule.NONE : settings.emptyScopeSchedule(),
        accountNames);
  }

  DigestWriter digests() {
    return new DigestWriter(store, routing(), thresholds.zone(), time);
  }

  SubscriptionCheck subscriptions() {
    return new SubscriptionCheck(
        settings.emailSubscriptions(
            () -> sns().get(), settings.text("AlertTopicArn"), settings.text("AlarmTopicArn")),
        store,
        home,
        thresholds.zone(),
        time);
  }

  UnreadableItemReporter unreadableItemReporter() {
    return new UnreadableItemReporter(store, routing(), thresholds.zone(), tasks);
  }

  Roster roster() {
    return settings.roster(badSettings);
  }

  /**
   * A local run cannot tell which destinations the deployed stack has, so it stores alerts for all.
   * The deployed poll sends or drops them.
   */
  private Routing routing() {
    return settings.local() && !dryRun
        ? new Routing(true, true)
        : new Routing(settings.chat(), routed(), settings.digest());
  }

  /** A dry run pages nobody. */
  private boolean routed() {
    return !dryRun && !settings.routesSecret().isEmpty();
  }

  Deadline deadline(Context context) {
    return Deadline.in(time, Duration.ofMillis(context.getRemainingTimeInMillis()));
  }

  /** Lambda gives a retry the same request id, so that alone would not tell two runs apart. */
  static String runId(Context context) {
    return context.getAwsRequestId()
        + "/"
        + Long.toHexString(ThreadLocalRandom.current().nextLong());
  }

  /**
   * For start-up work that a poll needs only after it has read. It follows the building of the
   * clients, so that it takes at most one core from the read.
   */
  synchronized <T> Supplier<T> startAfterClients(Supplier<T> work) {
    Supplier<?> awaited = sns != null ? sns : sageMakers.get(home.region());
    return tasks.start(
        () -> {
          if (awaited != null) {
            var unused = awaited.get();
          }
          return work.get();
        });
  }

  private synchronized Supplier<SnsClient> sns() {
    if (sns == null) {
      sns = startAfterClients(clients::sns);
    }
    return sns;
  }

  private Supplier<SageMakerClient> sageMaker(String region, @Nullable URI endpoint) {
    return sageMakers.computeIfAbsent(
        region, unused -> tasks.start(() -> clients.sageMaker(region, endpoint)));
  }
}
