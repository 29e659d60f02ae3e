package io.hpmon.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.Internal;
import io.hpmon.delivery.route.RoutesSecret;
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
  /** It is read beside SageMaker, and a poll waits for it. */
  private static final Duration LIMIT = Duration.ofSeconds(5);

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
        client =
            clients
                .retried(SecretsManagerClient.builder(), LIMIT)
                .region(Region.of(Scope.ofArn(arn).orElseThrow().region()))
                .build();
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
