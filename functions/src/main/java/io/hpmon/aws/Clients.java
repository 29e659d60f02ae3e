package io.hpmon.aws;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.aws.sagemaker.CallsMissingFromSdk;
import io.hpmon.aws.sagemaker.RawReply;
import io.hpmon.aws.signed.SignedClient;
import io.hpmon.model.Words;
import io.hpmon.model.read.AwsService;
import java.net.URI;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.endpoint.AwsClientEndpointProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.client.config.ClientOverrideConfiguration;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.ServiceMetadata;
import software.amazon.awssdk.services.cloudwatch.CloudWatchClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.sagemaker.SageMakerClient;
import software.amazon.awssdk.services.sns.SnsClient;

/** Builds SDK clients that share one HTTP client, each with a bound on how long a call can take. */
public final class Clients {
  private final String region;
  private final AwsCredentialsProvider credentials;
  private final SdkHttpClient http;
  private final Consumer<ClientOverrideConfiguration.Builder> common;

  private final Map<String, URI> endpoints = new ConcurrentHashMap<>();
  private final Map<String, CloudWatchClient> cloudWatch = new ConcurrentHashMap<>();

  /** {@code common} is applied to every client, for example to name a profile. */
  public Clients(
      String region,
      AwsCredentialsProvider credentials,
      SdkHttpClient http,
      Consumer<ClientOverrideConfiguration.Builder> common) {
    this.region = region;
    this.credentials = credentials;
    this.http = http;
    this.common = common;
  }

  /** Clients with the same settings, whose calls go through the result of {@code wrapper}. */
  @Internal
  public Clients through(UnaryOperator<SdkHttpClient> wrapper) {
    return new Clients(region, credentials, wrapper.apply(http), common);
  }

  /** Loads the SDK's table of services: some 400 classes that each client would wait for. */
  public static Object preload() {
    return ServiceMetadata.of("dynamodb");
  }

  public static SdkHttpClient http() {
    // The JDK keeps only five idle connections to a host, and a poll uses up to twenty at once.
    System.getProperties().putIfAbsent("http.maxConnections", "24");
    return new BufferingHttpClient(
        UrlConnectionHttpClient.builder()
            .connectionTimeout(Duration.ofSeconds(3))
            .socketTimeout(Duration.ofSeconds(15))
            .build());
  }

  /** The poll retries and times these calls itself. */
  public SageMakerClient sageMaker(String region, @Nullable URI endpoint) {
    var builder =
        unretried(
                SageMakerClient.builder(),
                config ->
                    config
                        .addExecutionInterceptor(new RawReply())
                        .addExecutionInterceptor(new CallsMissingFromSdk()))
            .region(Region.of(region));
    return at(endpoint, builder).build();
  }

  /** One client for each Region, built at its first use. The poll retries and times its calls. */
  CloudWatchClient cloudWatch(String region, @Nullable URI endpoint) {
    return cloudWatch.computeIfAbsent(
        region + " " + endpoint,
        unused ->
            at(
                    endpoint,
                    unretried(CloudWatchClient.builder(), config -> {}).region(Region.of(region)))
                .build());
  }

  /**
   * The SDK refuses an endpoint of our own beside FIPS or dual-stack, which a user may have set.
   */
  private static <B extends AwsClientBuilder<B, ?>> B at(@Nullable URI endpoint, B builder) {
    return endpoint == null
        ? builder
        : builder.endpointOverride(endpoint).fipsEnabled(false).dualstackEnabled(false);
  }

  /** For a service whose SDK client is not in the package. Null arguments mean the usual ones. */
  SignedClient signed(
      AwsService service,
      String region,
      @Nullable AwsCredentialsProvider otherCredentials,
      @Nullable URI otherEndpoint) {
    URI endpoint =
        otherEndpoint != null
            ? otherEndpoint
            : endpoints.computeIfAbsent(
                service + " " + region, unused -> endpoint(service, region));
    return new SignedClient(
        http, service, region, endpoint, requireNonNullElse(otherCredentials, credentials));
  }

  /**
   * Follows the same settings as the SDK's clients, such as AWS_ENDPOINT_URL_EC2 and
   * use_fips_endpoint.
   */
  private URI endpoint(AwsService service, String region) {
    var config = ClientOverrideConfiguration.builder().applyMutation(common).build();
    return AwsClientEndpointProvider.builder()
        .serviceEndpointOverrideEnvironmentVariable("AWS_ENDPOINT_URL_" + service.name())
        .serviceEndpointOverrideSystemProperty("aws.endpointUrl" + Words.capitalized(service.id()))
        .serviceProfileProperty(service.name().toLowerCase(Locale.ROOT))
        .serviceEndpointPrefix(service.id())
        .defaultProtocol("https")
        .region(Region.of(region))
        .profileFile(config.defaultProfileFileSupplier().orElse(ProfileFile::defaultProfileFile))
        .profileName(config.defaultProfileName().orElse(null))
        .build()
        .clientEndpoint();
  }

  public DynamoDbClient dynamoDb() {
    return retried(DynamoDbClient.builder(), Duration.ofSeconds(12)).build();
  }

  public SnsClient sns() {
    return retried(SnsClient.builder(), Duration.ofSeconds(8)).build();
  }

  /** Up to three attempts, in {@code limit} all told. */
  public <B extends AwsClientBuilder<B, ?> & AwsSyncClientBuilder<B, ?>> B retried(
      B builder, Duration limit) {
    return configured(
        builder,
        config ->
            config
                .retryStrategy(AwsRetryStrategy.standardRetryStrategy())
                .apiCallTimeout(limit)
                .apiCallAttemptTimeout(limit.multipliedBy(2).dividedBy(3)));
  }

  <B extends AwsClientBuilder<B, ?> & AwsSyncClientBuilder<B, ?>> B unretried(
      B builder, Consumer<ClientOverrideConfiguration.Builder> more) {
    return configured(
        builder, more.andThen(config -> config.retryStrategy(AwsRetryStrategy.doNotRetry())));
  }

  private <B extends AwsClientBuilder<B, ?> & AwsSyncClientBuilder<B, ?>> B configured(
      B builder, Consumer<ClientOverrideConfiguration.Builder> more) {
    return builder
        .region(Region.of(region))
        .credentialsProvider(credentials)
        .httpClient(http)
        .overrideConfiguration(common.andThen(more));
  }
}
