package io.hpmon.cli.source.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** What was asked of AWS. It has no header, so a capture never holds credentials. */
@Internal
public record Request(AwsOperation operation, Map<String, String> parameters) {
  /** CloudWatch's period depends on {@code --at}. The reader drops the hours outside it. */
  private static final Set<String> PERIOD = Set.of("StartTime", "EndTime");

  /** SageMaker and Service Quotas name the operation in a header. The others post a form. */
  static Request of(HttpExecuteRequest http) throws IOException {
    String body;
    try (InputStream in = http.contentStreamProvider().orElseThrow().newStream()) {
      body = new String(in.readAllBytes(), UTF_8);
    }
    var parameters = new TreeMap<String, String>();
    Optional<String> target = http.httpRequest().firstMatchingHeader("X-Amz-Target");
    if (target.isPresent()) {
      Json.parse(body).fields().forEach((name, value) -> parameters.put(name, value.toString()));
      String operation = target.get().substring(target.get().indexOf('.') + 1);
      return new Request(AwsOperation.valueOf(operation), parameters);
    }
    SdkHttpUtils.uriParams(URI.create("?" + body))
        .forEach((name, values) -> parameters.put(name, values.get(0)));
    return new Request(
        AwsOperation.valueOf(requireNonNull(parameters.remove("Action"))), parameters);
  }

  /** Equal for requests that ask the same, whatever the order of a filter's values. */
  List<String> identity() {
    return Stream.concat(
            Stream.of(operation.name()),
            parameters.entrySet().stream()
                .filter(parameter -> !PERIOD.contains(parameter.getKey()))
                .map(
                    parameter ->
                        parameter.getKey().replaceFirst("\\.\\d++$", "")
                            + "="
                            + parameter.getValue())
                .sorted())
        .toList();
  }
}
