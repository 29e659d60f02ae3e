package io.hpmon.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.Internal;
import io.hpmon.delivery.route.config.RoutesSecret;
import io.hpmon.model.Scope;
import io.hpmon.support.ErrorLog;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;

/** One secret of Secrets Manager, in the Region that its ARN names. */
@Internal
public final class SdkSecret implements RoutesSecret.Source {
  /** The timeout is short, because the poll waits for the secret while it reads SageMaker. */
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final Clients clients;
  private final String arn;
  private @Nullable SecretsManagerClient client;

  public SdkSecret(Clients clients, String arn) {
    this.clients = clients;
    this.arn = arn;
  }

  @Override
  public byte[] read() throws RoutesSecret.Unread {
    try {
      if (client == null) {
        Region region = Region.of(Scope.ofArn(arn).orElseThrow().region());
        client = clients.retried(SecretsManagerClient.builder(), TIMEOUT).region(region).build();
      }
      var secret = client.getSecretValue(request -> request.secretId(arn));
      return secret.secretString() != null
          ? secret.secretString().getBytes(UTF_8)
          : secret.secretBinary().asByteArray();
    } catch (RuntimeException e) {
      ErrorLog.log("calling GetSecretValue", e);
      throw new RoutesSecret.Unread(
          Errors.describe(e),
          e instanceof AwsServiceException aws
              && aws.statusCode() < 500
              && !aws.isThrottlingException());
    }
  }
}
