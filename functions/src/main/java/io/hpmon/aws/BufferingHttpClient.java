package io.hpmon.aws;

import io.hpmon.support.Tasks;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;

/**
 * Reads a reply's body as part of its call, on another thread, so that the SDK's time limits cover
 * it. Alone, the URLConnection client cannot be aborted once the headers have come.
 */
final class BufferingHttpClient implements SdkHttpClient {
  private final SdkHttpClient http;
  private final ExecutorService readers = Tasks.daemons();

  BufferingHttpClient(SdkHttpClient http) {
    this.http = http;
  }

  @Override
  public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
    ExecutableHttpRequest call = http.prepareRequest(request);
    var reply = new FutureTask<>(() -> buffered(call.call()));
    return new ExecutableHttpRequest() {
      @Override
      public HttpExecuteResponse call() throws IOException {
        readers.execute(reply);
        try {
          return reply.get();
        } catch (ExecutionException e) {
          if (e.getCause() instanceof RuntimeException cause) {
            throw cause;
          }
          throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        } catch (InterruptedException | CancellationException e) {
          // The SDK interrupts and aborts a call that is out of time, and reports the timeout.
          abort();
          throw new IOException("the call was given up", e);
        }
      }

      @Override
      public void abort() {
        if (reply.cancel(true)) {
          // Closing a connection can itself wait for the stalled read.
          readers.execute(call::abort);
        }
      }
    };
  }

  @Override
  public String clientName() {
    return http.clientName();
  }

  @Override
  public void close() {
    http.close();
  }

  private static HttpExecuteResponse buffered(HttpExecuteResponse response) throws IOException {
    if (response.responseBody().isEmpty()) {
      return response;
    }
    try (InputStream body = response.responseBody().get()) {
      return HttpExecuteResponse.builder()
          .response(response.httpResponse())
          .responseBody(AbortableInputStream.create(new ByteArrayInputStream(body.readAllBytes())))
          .build();
    }
  }
}
