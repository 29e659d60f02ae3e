package io.hpmon.cli.source.capture;

import io.hpmon.Internal;
import io.hpmon.cli.source.capture.Capture.Call;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;

/** Answers the SDK's requests from recorded calls, without opening a socket. */
@Internal
public final class Replay implements SdkHttpClient {
  private static final String CODE = "NotCaptured";
  private static final String MESSAGE = "the capture has no reply to this request";

  private final Map<List<String>, Reply> replies = new HashMap<>();

  /** Of a call that was retried, the last attempt counts, as it did when it was recorded. */
  public Replay(List<Call> calls) {
    calls.forEach(call -> replies.put(call.request().identity(), call.reply()));
  }

  Optional<Reply> replyTo(Request request) {
    return Optional.ofNullable(replies.get(request.identity()));
  }

  @Override
  public ExecutableHttpRequest prepareRequest(HttpExecuteRequest http) {
    return new ExecutableHttpRequest() {
      @Override
      public HttpExecuteResponse call() throws IOException {
        Request request = Request.of(http);
        return replyTo(request).orElseGet(() -> notCaptured(request)).repeat();
      }

      @Override
      public void abort() {}
    };
  }

  @Override
  public void close() {}

  /** An error, so that a listing that is missing is reported and does not look empty. */
  private static Reply notCaptured(Request request) {
    String error = "<Error><Code>" + CODE + "</Code><Message>" + MESSAGE + "</Message></Error>";
    String body =
        switch (request.operation().service()) {
          case SAGEMAKER, SERVICE_QUOTAS ->
              "{\"__type\": \"" + CODE + "\", \"message\": \"" + MESSAGE + "\"}";
          case EC2 -> "<Response><Errors>" + error + "</Errors></Response>";
          case CLOUDWATCH -> "<ErrorResponse>" + error + "</ErrorResponse>";
        };
    return new Reply.Received(400, null, body);
  }
}
