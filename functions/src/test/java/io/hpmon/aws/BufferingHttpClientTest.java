package io.hpmon.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hpmon.model.Kind;
import io.hpmon.poll.ReadException;
import io.hpmon.support.Time;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Loopback;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BufferingHttpClientTest {
  /** A reply that arrives a byte at a time never triggers the socket's read timeout. */
  @ParameterizedTest
  @ValueSource(ints = {20, 600_000})
  void aCallTimesOutWhenTheBodyIsSlowOrStalls(int pauseMillis) throws IOException {
    try (var server =
        new Loopback(
            exchange -> {
              exchange.sendResponseHeaders(200, 1_000_000);
              try (OutputStream body = exchange.getResponseBody()) {
                while (!Thread.currentThread().isInterrupted()) {
                  body.write(' ');
                  body.flush();
                  Time.SYSTEM.sleep(Duration.ofMillis(pauseMillis));
                }
              }
            })) {
      var sageMaker =
          new SdkSageMaker(
              Loopback.clients().sageMaker("us-west-2", server.url()), Harness.HOME, null);
      assertThatThrownBy(() -> sageMaker.list(Kind.PLAN, null, Duration.ofSeconds(2)))
          .isInstanceOf(ReadException.class)
          .hasMessageContaining("2000 millis");
      assertThat(Thread.interrupted()).isFalse();
    }
  }
}
