package io.hpmon.cli.source;

import io.hpmon.Internal;
import io.hpmon.aws.Clients;
import io.hpmon.aws.Errors;
import io.hpmon.model.Scope;
import io.hpmon.model.Text;
import java.time.Duration;
import java.util.List;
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
  private static final String HOW_TO_SIGN_IN =
      "sign in with aws configure or aws sso login, or give --profile";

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
    // As in SAM, an environment that a flag names wins over the environment variables.
    boolean configFirst = samConfig.namedByUser();
    boolean profileFromConfig =
        firstNonBlank(profileFlag).isEmpty()
            && (configFirst
                || firstNonBlank(System.getenv("AWS_PROFILE"), System.getenv("AWS_ACCESS_KEY_ID"))
                    .isEmpty());
    String profileOption = profileFromConfig ? samConfig.profile().orElse(null) : profileFlag;
    String name = firstNonBlank(profileOption, System.getenv("AWS_PROFILE")).orElse("default");
    Optional<Profile> profile = ProfileFile.defaultProfileFile().profile(name);
    if (profileOption != null && profile.isEmpty()) {
      throw noSuchProfile(name + (profileFromConfig ? ", which samconfig.toml names" : ""));
    }
    AwsCredentialsProvider credentials = credentials(profileOption, name, profile);
    region =
        firstNonBlank(regionOption)
            .or(() -> configFirst ? samConfig.region() : Optional.empty())
            .or(
                () ->
                    firstNonBlank(System.getenv("AWS_REGION"), System.getenv("AWS_DEFAULT_REGION")))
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
  private static AwsCredentialsProvider credentials(
      @Nullable String profileOption, String name, Optional<Profile> profile) {
    if (profileOption != null) {
      return profileCredentials(profile.orElseThrow());
    }
    try {
      AwsCredentialsProvider chain = DefaultCredentialsProvider.builder().build();
      chain.resolveCredentials();
      return chain;
    } catch (SdkException nothingInTheChain) {
      // The chain's error lists every source that it tried. The profile's own error has the cause.
      if (profile.filter(AwsSession::hasCredentials).isPresent()) {
        return profileCredentials(profile.get());
      }
      throw name.equals("default") || profile.isPresent()
          ? new Problem("no AWS credentials were found: " + HOW_TO_SIGN_IN)
          : noSuchProfile(name + ", which AWS_PROFILE names");
    }
  }

  private static boolean hasCredentials(Profile profile) {
    return Stream.of(
            "aws_access_key_id",
            "credential_process",
            "login_session",
            "role_arn",
            "sso_session",
            "sso_start_url")
        .anyMatch(profile.properties()::containsKey);
  }

  private static AwsCredentialsProvider profileCredentials(Profile profile) {
    if (!hasCredentials(profile)) {
      throw new Problem("the profile " + profile.name() + " has no credentials: " + HOW_TO_SIGN_IN);
    }
    try {
      AwsCredentialsProvider provider = ProfileCredentialsProvider.create(profile.name());
      provider.resolveCredentials();
      return provider;
    } catch (RuntimeException e) {
      // For an SSO token that is missing, the SDK throws an UncheckedIOException.
      if (profile.property("sso_session").or(() -> profile.property("sso_start_url")).isPresent()) {
        throw new Problem(
            "the SSO profile %s is not signed in, or its session has expired: run %s (%s)"
                .formatted(
                    profile.name(),
                    Text.command(List.of("aws", "sso", "login", "--profile", profile.name())),
                    Errors.describe(e)));
      }
      String remedy =
          profile
              .property("source_profile")
              .map(source -> "sign in to its source profile " + source)
              .orElse(HOW_TO_SIGN_IN);
      throw new Problem(
          "the profile %s gave no credentials (%s): %s"
              .formatted(profile.name(), Errors.describe(e), remedy));
    }
  }

  private static Problem noSuchProfile(String name) {
    return new Problem(
        "there is no AWS profile " + name + ": aws configure list-profiles shows them");
  }

  private static Optional<String> firstNonBlank(@Nullable String... candidates) {
    return Stream.of(candidates).filter(value -> value != null && !value.isBlank()).findFirst();
  }
}
