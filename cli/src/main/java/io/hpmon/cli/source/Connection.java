package io.hpmon.cli.source;

import io.hpmon.Internal;
import io.hpmon.aws.AwsScopeClient;
import io.hpmon.aws.Clients;
import io.hpmon.cli.source.capture.Capture;
import io.hpmon.cli.source.capture.Replay;
import io.hpmon.model.Scope;
import io.hpmon.poll.read.ScopeClient;
import java.net.URI;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.services.sagemaker.SageMakerClient;

/** The clients with which a command reads one scope, live or in memory. */
@Internal
public record Connection(ScopeClient client, SageMakerClient sageMaker) implements AutoCloseable {
  private static final URI IN_PROCESS = URI.create("http://aws.invalid");

  public static Connection live(Clients clients, Scope scope) {
    return of(clients, scope, null);
  }

  /** Real clients, whose requests the account answers. */
  public static Connection to(Supplier<Account> account, Scope scope) {
    // A saved file may name any Region, or none, and the account in memory does not care.
    var signedFor = new Scope(scope.account(), DemoAccount.SCOPE.region());
    return inProcess(new InProcessHttpClient(account), signedFor);
  }

  /** Real clients, whose requests get the replies in the capture. */
  public static Connection to(Capture capture) {
    return inProcess(new Replay(capture.calls()), capture.scope());
  }

  private static Connection inProcess(SdkHttpClient http, Scope scope) {
    var credentials = StaticCredentialsProvider.create(AwsBasicCredentials.create("none", "none"));
    ProfileFile none = ProfileFile.aggregator().build();
    return of(
        new Clients(scope.region(), credentials, http, config -> config.defaultProfileFile(none)),
        scope,
        IN_PROCESS);
  }

  private static Connection of(Clients clients, Scope scope, @Nullable URI endpoint) {
    SageMakerClient sageMaker = clients.sageMaker(scope.region(), endpoint);
    return new Connection(new AwsScopeClient(clients, sageMaker, scope, null, endpoint), sageMaker);
  }

  @Override
  public void close() {
    sageMaker.close();
  }
}
