package io.hpmon.cli.source;

import io.hpmon.Internal;
import io.hpmon.aws.Clients;
import io.hpmon.aws.Errors;
import io.hpmon.model.Scope;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.model.GetCallerIdentityResponse;

/**
 * The user's credentials and Region, from flags, the environment, samconfig.toml or the profile.
 */
public final class AwsSession {
  private static final Duration CALL_TIMEOUT = Duration.ofSeconds(20);

  private final String region;
  private final Clients clients;

  private final SamConfig samConfig;

  /** Ignores samconfig.toml. */
  public AwsSession(@Nullable String profileOption, @Nullable String regionOption) {
    this(profileOption, regionOption, SamConfig.NONE);
  }

  @Internal
  public AwsSession(
      @Nullable String profileFlag, @Nullable String regionOption, SamConfig samConfig) {
    this.samConfig = samConfig;
    boolean userChoseCredentials =
        firstNonBlank(profileFlag, System.getenv("AWS_PROFILE"), System.getenv("AWS_ACCESS_KEY_ID"))
            .isPresent();
    String profileOption = userChoseCredentials ? profileFlag : samConfig.profile().orElse(null);
    String name = firstNonBlank(profileOption, System.getenv("AWS_PROFILE")).orElse("default");
    Optional<Profile> profile = ProfileFile.defaultProfileFile().profile(name);
    if (profileOption != null && profile.isEmpty()) {
      String origin = userChoseCredentials ? "" : ", which samconfig.toml names";
      throw new Problem(
          "there is no AWS profile " + name + origin + ": aws configure list-profiles shows them");
    }
    AwsCredentialsProvider credentials = credentials(profileOption, name);
    region =
        firstNonBlank(
                regionOption, System.getenv("AWS_REGION"), System.getenv("AWS_DEFAULT_REGION"))
            .or(samConfig::region)
            .or(() -> profile.flatMap(found -> found.property("region")))
            .orElseThrow(
                () -> new Problem("no AWS Region is set: give --region, or set AWS_REGION"));
    if (!region.matches(Scope.REGION)) {
      throw new Problem("'" + region + "' is not an AWS Region: write it like us-west-2");
    }
    clients =
        new Clients(region, credentials, Clients.http(), config -> config.defaultProfileName(name));
  }

  public String region() {
    return region;
  }

  @Internal
  public SamConfig samConfig() {
    return samConfig;
  }

  public Clients clients() {
    return clients;
  }

  <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C client(B builder) {
    return clients.retried(builder, CALL_TIMEOUT).build();
  }

  public GetCallerIdentityResponse caller() {
    try (StsClient sts = client(StsClient.builder())) {
      return sts.getCallerIdentity();
    }
  }

  /**
   * Resolves the credentials now, so that missing ones give one clear error instead of failed
   * reads.
   */
  private static AwsCredentialsProvider credentials(@Nullable String profileOption, String name) {
    AwsCredentialsProvider provider =
        profileOption == null
            ? DefaultCredentialsProvider.builder().build()
            : ProfileCredentialsProvider.create(name);
    try {
      provider.resolveCredentials();
      return provider;
    } catch (SdkException e) {
      String cause =
          profileOption == null
              ? "no AWS credentials were found"
              : "the profile " + name + " gave no credentials (" + Errors.describe(e) + ")";
      throw new Problem(cause + ": sign in with aws configure or aws sso login, or give --profile");
    }
  }

  private static Optional<String> firstNonBlank(@Nullable String... candidates) {
    return Stream.of(candidates).filter(value -> value != null && !value.isBlank()).findFirst();
  }
}
