package io.hpmon.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import io.hpmon.aws.Clients;
import io.hpmon.aws.DynamoStore;
import io.hpmon.aws.MemberRoles;
import io.hpmon.aws.OrganizationDirectory;
import io.hpmon.aws.SdkSageMaker;
import io.hpmon.aws.SnsPublisher;
import io.hpmon.aws.SqsScopeQueue;
import io.hpmon.delivery.Courier;
import io.hpmon.delivery.Publisher;
import io.hpmon.model.Scope;
import io.hpmon.model.Thresholds;
import io.hpmon.poll.Fleet;
import io.hpmon.poll.MemoryStore;
import io.hpmon.poll.Notices;
import io.hpmon.poll.Poll;
import io.hpmon.poll.PrintingPublisher;
import io.hpmon.poll.Roster;
import io.hpmon.poll.Store;
import io.hpmon.support.Deadline;
import io.hpmon.support.Tasks;
import io.hpmon.support.Time;
import java.io.PrintStream;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.services.sagemaker.SageMakerClient;

/**
 * Builds the parts that a function needs from its settings. SDK clients are slow to build, so each
 * is built on a thread of its own, and waited for at its first use.
 */
final class Wiring {
  final Settings settings;
  final Thresholds thresholds;
  final Scope home;
  final boolean dryRun;
  final Log log;
  final Time time = Time.SYSTEM;
  final Tasks tasks = Tasks.threaded();
  final Clients clients;
  final Store store;

  private final Map<String, Supplier<SageMakerClient>> sageMakers = new HashMap<>();

  Wiring(Map<String, String> environment, PrintStream out) {
    // A second core can do this while the first sets up TLS.
    tasks.start(Clients::preload);
    settings = new Settings(environment);
    thresholds = settings.thresholds();
    home = settings.home();
    dryRun = settings.dryRun();
    log = new Log(out, settings.text("StackName"), time);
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

  Courier courier() {
    Publisher publisher =
        dryRun
            ? new PrintingPublisher(log::dryRun)
            : new SnsPublisher(tasks.start(clients::sns), settings.topics());
    return new Courier(store, publisher, settings.chat(), thresholds.zone(), time);
  }

  Notices notices() {
    return new Notices(store, settings.chat(), time);
  }

  /** Polls the stack's own account, and others through {@code roles}. */
  Poll poll(@Nullable MemberRoles roles) {
    URI sandbox = settings.sandbox();
    sageMaker(home.region(), sandbox);
    return new Poll(
        store,
        scope -> {
          AwsCredentialsProvider credentials = null;
          if (sandbox != null) {
            credentials =
                StaticCredentialsProvider.create(AwsBasicCredentials.create("sandbox", "sandbox"));
          } else if (roles != null && !scope.account().equals(home.account())) {
            credentials = roles.assume(scope);
          }
          return new SdkSageMaker(sageMaker(scope.region(), sandbox).get(), scope, credentials);
        },
        thresholds,
        settings.chat(),
        time,
        tasks);
  }

  Fleet fleet() {
    Roster roster = settings.roster();
    boolean alone = dryRun || roster.homeOnly();
    return new Fleet(
        alone ? new Roster(home, Set.of(), Set.of(), false, Set.of()) : roster,
        store,
        new OrganizationDirectory(clients),
        new SqsScopeQueue(clients, alone ? "" : settings.required("ScopeQueueUrl"), tasks));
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

  private Supplier<SageMakerClient> sageMaker(String region, @Nullable URI endpoint) {
    return sageMakers.computeIfAbsent(
        region, unused -> tasks.start(() -> clients.sageMaker(region, endpoint)));
  }
}
