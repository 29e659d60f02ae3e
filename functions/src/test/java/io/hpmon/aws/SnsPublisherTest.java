package io.hpmon.aws;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.EventFormat;
import io.hpmon.delivery.Message;
import io.hpmon.delivery.Publisher.Result;
import io.hpmon.delivery.Topic;
import io.hpmon.delivery.route.Http.Reply;
import io.hpmon.model.Severity;
import io.hpmon.testing.Loopback;
import io.hpmon.testing.Samples;
import io.hpmon.testing.Vendor;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.sns.SnsClient;

class SnsPublisherTest {
  private static String publishResult(int messages, int status, String xml) throws IOException {
    try (var server =
        new Loopback(
            exchange -> {
              exchange.getRequestBody().readAllBytes();
              Vendor.send(exchange, new Reply(status, xml, null));
            })) {
      SnsClient sns =
          Loopback.clients()
              .unretried(SnsClient.builder(), config -> {})
              .endpointOverride(server.url())
              .build();
      Message message = EventFormat.message(Samples.firing("a", Severity.INFO));
      Result result =
          new SnsPublisher(() -> sns, Map.of(Topic.EVENT, "arn"))
              .publish(Topic.EVENT, Collections.nCopies(messages, message))
              .get(0);
      return result instanceof Result.Refused refused
          ? refused.about().name()
          : result.getClass().getSimpleName();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "403,AuthorizationError,no,DESTINATION",
    "404,NotFound,no,DESTINATION",
    "400,KMSDisabled,no,DESTINATION",
    "400,KMSThrottling,no,DESTINATION",
    "429,Throttled,no,DESTINATION",
    "400,SomethingNew,no,DESTINATION",
    "400,InvalidParameter,Invalid parameter: TopicArn,DESTINATION",
    "400,InvalidParameter,Invalid parameter: Subject,CONTENT",
    "400,ParameterValueInvalid,no,CONTENT",
    "500,InternalError,no,Unsure"
  })
  void aRefusalIsAboutTheTopicUnlessItNamesTheMessage(
      int status, String code, String text, String verdict) throws IOException {
    assertThat(
            publishResult(
                1,
                status,
                "<ErrorResponse><Error><Code>"
                    + code
                    + "</Code><Message>"
                    + text
                    + "</Message></Error></ErrorResponse>"))
        .isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource({"KMSAccessDenied,DESTINATION", "InternalError,ENTRY"})
  void aFailedEntryIsAboutTheTopicOnlyIfItsCodeSaysSo(String code, String verdict)
      throws IOException {
    assertThat(
            publishResult(
                2,
                200,
                "<PublishBatchResponse><PublishBatchResult><Failed><member><Id>0</Id><Code>"
                    + code
                    + "</Code></member></Failed></PublishBatchResult></PublishBatchResponse>"))
        .isEqualTo(verdict);
  }
}
