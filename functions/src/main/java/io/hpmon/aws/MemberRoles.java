package io.hpmon.aws;

import io.hpmon.model.Scope;
import io.hpmon.poll.ReadException;
import io.hpmon.support.Time;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.PartitionMetadata;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleCredentialsProvider;

/**
 * Credentials for other accounts, kept until shortly before they expire. Each scope gets its own
 * from its own Region, since a role can be assumed only in a Region that its account has enabled.
 */
public final class MemberRoles {
  /** Longer than a poll, so that credentials never expire in the middle of one. */
  private static final Duration MARGIN = Duration.ofMinutes(5);

  private final Clients clients;
  private final String roleName;
  private final Map<String, StsClient> byRegion = new ConcurrentHashMap<>();
  private final Map<Scope, AwsCredentialsProvider> byScope = new ConcurrentHashMap<>();

  public MemberRoles(Clients clients, String roleName) {
    this.clients = clients;
    this.roleName = roleName;
  }

  /**
   * @deprecated {@code time} is ignored, because the SDK tracks when credentials expire.
   */
  @Deprecated
  public MemberRoles(Clients clients, String roleName, Time time) {
    this(clients, roleName);
  }

  public AwsCredentialsProvider assume(Scope scope) throws ReadException {
    try {
      return StaticCredentialsProvider.create(
          byScope.computeIfAbsent(scope, this::provider).resolveCredentials());
    } catch (RuntimeException e) {
      throw Errors.reading("AssumeRole", e);
    }
  }

  /** Call this after a denial: the role may have been recreated, which ends its sessions. */
  public void forget(Scope scope) {
    byScope.remove(scope);
  }

  static String roleArn(Scope scope, String roleName) {
    String partition = PartitionMetadata.of(Region.of(scope.region())).id();
    return "arn:" + partition + ":iam::" + scope.account() + ":role/" + roleName;
  }

  private AwsCredentialsProvider provider(Scope scope) {
    String role = roleArn(scope, roleName);
    return StsAssumeRoleCredentialsProvider.builder()
        .stsClient(byRegion.computeIfAbsent(scope.region(), this::stsClient))
        .refreshRequest(request -> request.roleArn(role).roleSessionName("hyperpod-monitor"))
        .staleTime(MARGIN)
        .prefetchTime(MARGIN)
        .build();
  }

  private StsClient stsClient(String region) {
    var builder = clients.retried(StsClient.builder(), Duration.ofSeconds(10));
    return builder.region(Region.of(region)).build();
  }
}
