package io.hpmon.cli.source.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.Internal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpResponse;

/** What came of a request. */
@Internal
public sealed interface Reply {
  /** Gives the SDK what its HTTP client gave it when this was recorded. */
  HttpExecuteResponse repeat() throws IOException;

  /**
   * An HTTP response, which may be an error.
   *
   * @param errorType the header in which a JSON service may give its error code
   */
  record Received(int status, @Nullable String errorType, String body) implements Reply {
    private static final String ERROR_TYPE = "x-amzn-ErrorType";

    static Received of(HttpExecuteResponse response) throws IOException {
      try (InputStream body =
          response.responseBody().orElseGet(AbortableInputStream::createEmpty)) {
        return new Received(
            response.httpResponse().statusCode(),
            response.httpResponse().firstMatchingHeader(ERROR_TYPE).orElse(null),
            new String(body.readAllBytes(), UTF_8));
      }
    }

    @Override
    public HttpExecuteResponse repeat() {
      SdkHttpResponse.Builder head = SdkHttpResponse.builder().statusCode(status);
      if (errorType != null) {
        head.putHeader(ERROR_TYPE, errorType);
      }
      return HttpExecuteResponse.builder()
          .response(head.build())
          .responseBody(AbortableInputStream.create(new ByteArrayInputStream(body.getBytes(UTF_8))))
          .build();
    }
  }

  /** The connection failed, or the call ran out of time. */
  record None(String reason) implements Reply {
    @Override
    public HttpExecuteResponse repeat() throws IOException {
      throw new IOException(reason);
    }
  }
}
