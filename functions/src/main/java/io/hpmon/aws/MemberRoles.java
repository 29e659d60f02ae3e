package io.hpmon.aws;

import io.hpmon.model.Scope;
import io.hpmon.poll.ReadException;
import io.hpmon.support.Time;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.model.Credentials;

/**
 * Credentials for other accounts, kept until shortly before they expire. One set serves all
 * Regions.
 */
public final class MemberRoles {
  /** Longer than a poll, so that credentials never expire in the middle of one. */
  private static final Duration MARGIN = Duration.ofMinutes(5);

  private final Clients clients;
  private final String roleName;
  private final Time time;
  private final Map<String, Credentials> cache = new HashMap<>();
  private @Nullable StsClient sts;

  public MemberRoles(Clients clients, String roleName, Time time) {
    this.clients = clients;
    this.roleName = roleName;
    this.time = time;
  }

  public AwsCredentialsProvider assume(Scope scope) throws ReadException {
    Credentials held = cache.get(scope.account());
    if (held == null || !time.now().plus(MARGIN).isBefore(held.expiration())) {
      held = fetch(scope);
      cache.put(scope.account(), held);
    }
    return StaticCredentialsProvider.create(
        AwsSessionCredentials.create(
            held.accessKeyId(), held.secretAccessKey(), held.sessionToken()));
  }

  /** After a denial: the role may have been recreated, which voids its sessions. */
  public void forget(Scope scope) {
    cache.remove(scope.account());
  }

  private Credentials fetch(Scope scope) throws ReadException {
    if (sts == null) {
      sts = clients.retried(StsClient.builder(), Duration.ofSeconds(10)).build();
    }
    String role = "arn:" + scope.partition() + ":iam::" + scope.account() + ":role/" + roleName;
    try {
      return sts.assumeRole(request -> request.roleArn(role).roleSessionName("hyperpod-monitor"))
          .credentials();
    } catch (RuntimeException e) {
      throw Errors.reading("AssumeRole", e);
    }
  }
}
