package io.hpmon.cli.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.Internal;
import io.hpmon.aws.Clients;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.function.Supplier;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.services.sagemaker.SageMakerClient;

/** Passes the SDK's requests to an account in memory, without opening a socket. */
@Internal
public record InProcessHttpClient(Supplier<Account> account) implements SdkHttpClient {
  /** A real SDK client whose requests the account answers. */
  public static SageMakerClient sageMaker(Supplier<Account> account) {
    var credentials = StaticCredentialsProvider.create(AwsBasicCredentials.create("none", "none"));
    ProfileFile none = ProfileFile.aggregator().build();
    String region = DemoAccount.SCOPE.region();
    var http = new InProcessHttpClient(account);
    return new Clients(region, credentials, http, config -> config.defaultProfileFile(none))
        .sageMaker(region, URI.create("http://sagemaker.invalid"));
  }

  @Override
  public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
    return new ExecutableHttpRequest() {
      @Override
      public HttpExecuteResponse call() throws IOException {
        try (InputStream body = request.contentStreamProvider().orElseThrow().newStream()) {
          String target = request.httpRequest().firstMatchingHeader("X-Amz-Target").orElseThrow();
          Account.Reply reply =
              account.get().answer(target, new String(body.readAllBytes(), UTF_8));
          var content = new ByteArrayInputStream(reply.body().getBytes(UTF_8));
          return HttpExecuteResponse.builder()
              .response(SdkHttpResponse.builder().statusCode(reply.status()).build())
              .responseBody(AbortableInputStream.create(content))
              .build();
        }
      }

      @Override
      public void abort() {}
    };
  }

  @Override
  public void close() {}
}
