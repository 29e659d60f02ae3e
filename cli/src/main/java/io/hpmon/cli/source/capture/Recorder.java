package io.hpmon.cli.source.capture;

import io.hpmon.Internal;
import io.hpmon.cli.source.capture.Capture.Call;
import io.hpmon.support.ErrorLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;

/** Keeps every request that goes through an HTTP client, with its reply. */
@Internal
public final class Recorder {
  private final Queue<Call> calls = new ConcurrentLinkedQueue<>();

  public List<Call> calls() {
    return List.copyOf(calls);
  }

  /**
   * A client that records the calls of {@code aws}. A request that is recorded by now is not sent
   * again, because a second reply could differ from the one that the alerts were made from.
   */
  public SdkHttpClient around(SdkHttpClient aws) {
    var earlier = new Replay(calls());
    return new SdkHttpClient() {
      @Override
      public ExecutableHttpRequest prepareRequest(HttpExecuteRequest http) {
        ExecutableHttpRequest live = aws.prepareRequest(http);
        return new ExecutableHttpRequest() {
          @Override
          public HttpExecuteResponse call() throws IOException {
            Request request = Request.of(http);
            Optional<Reply> known = earlier.replyTo(request);
            return (known.isPresent() ? known.get() : record(request, live)).repeat();
          }

          @Override
          public void abort() {
            live.abort();
          }
        };
      }

      @Override
      public void close() {}
    };
  }

  private Reply record(Request request, ExecutableHttpRequest live) {
    Reply reply;
    try {
      reply = Reply.Received.of(live.call());
    } catch (IOException | UncheckedIOException e) {
      reply = new Reply.None(ErrorLog.reason(e));
    }
    calls.add(new Call(request, reply));
    return reply;
  }
}
