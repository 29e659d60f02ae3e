package io.hpmon.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The exit code and output of one run of hpmon.jar. It runs as a user would run it, but without the
 * host's AWS configuration.
 */
public record HpmonRun(int code, String out, String err) {
  public static HpmonRun run(Map<String, String> environment, String... arguments)
      throws IOException, InterruptedException {
    return run(List.of(), environment, arguments);
  }

  static HpmonRun run(
      List<String> javaOptions, Map<String, String> environment, String... arguments)
      throws IOException, InterruptedException {
    var command =
        new ArrayList<>(
            List.of(LambdaProcess.java(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(javaOptions);
    command.addAll(List.of("-jar", Template.ROOT.resolve("cli/target/hpmon.jar").toString()));
    command.addAll(List.of(arguments));
    Path err = Files.createTempFile(Path.of("target"), "hpmon", ".err");
    var builder = new ProcessBuilder(command).redirectError(err.toFile());
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of(
                "AWS_EC2_METADATA_DISABLED",
                "true",
                "AWS_CONFIG_FILE",
                "target/none",
                "AWS_SHARED_CREDENTIALS_FILE",
                "target/none",
                "AWS_ENDPOINT_URL",
                Moto.URL));
    builder.environment().putAll(environment);
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new HpmonRun(process.waitFor(), out, Files.readString(err));
  }

  public static Map<String, String> signedIn(Map<String, String> more) {
    var environment =
        new HashMap<>(
            Map.of(
                "AWS_ACCESS_KEY_ID",
                "test",
                "AWS_SECRET_ACCESS_KEY",
                "test",
                "AWS_DEFAULT_REGION",
                Template.HOME.region()));
    environment.putAll(more);
    return environment;
  }

  public String ok() {
    assertThat(code).as(err).isZero();
    return out;
  }

  void failedWith(String cause) {
    assertThat(code).isEqualTo(3);
    assertThat(err.lines().filter(line -> !line.matches("Stack \\S+ in \\S+")))
        .singleElement()
        .asString()
        .startsWith("hpmon: ")
        .contains(cause);
  }
}
