package io.hpmon.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One execution environment: the packaged handler in AWS's runtime interface client, in a JVM of
 * its own.
 */
public final class LambdaProcess implements AutoCloseable {
  /** {@code ok} is false when the handler or its constructor threw. */
  public record Reply(boolean ok, String body) {}

  private final RuntimeApi runtimeApi;
  private final Process process;
  private final Path log;
  private final int timeoutSeconds;

  /** {@code extra} holds environment variables that add to the template's, or replace them. */
  public LambdaProcess(Template template, String function, Map<String, String> extra)
      throws IOException {
    this(template, function, template.properties(function).text("Handler"), List.of(), extra);
  }

  /**
   * {@code classpathPrefix} comes first on the class path, for example to run a release's classes
   * in place of the current ones.
   */
  public LambdaProcess(
      Template template,
      String function,
      String handler,
      List<String> classpathPrefix,
      Map<String, String> extra)
      throws IOException {
    timeoutSeconds = Integer.parseInt(template.globals().text("Timeout"));
    runtimeApi = new RuntimeApi(Duration.ofSeconds(timeoutSeconds));
    log = Files.createTempFile(Path.of("target"), function, ".log");
    int heap = Integer.parseInt(template.globals().text("MemorySize")) * 85 / 100;
    var builder =
        new ProcessBuilder(
            java(),
            "-Xmx" + heap + "m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "--add-opens=java.base/java.util=ALL-UNNAMED",
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            classpath(classpathPrefix),
            "com.amazonaws.services.lambda.runtime.api.client.AWSLambda",
            handler);
    Map<String, String> environment = builder.environment();
    environment.clear();
    environment.putAll(template.variables(function));
    environment.putAll(
        Map.of(
            "AWS_LAMBDA_RUNTIME_API",
            runtimeApi.address(),
            "AWS_REGION",
            Template.HOME.region(),
            "AWS_ACCESS_KEY_ID",
            "test",
            "AWS_SECRET_ACCESS_KEY",
            "test",
            "AWS_EC2_METADATA_DISABLED",
            "true",
            "LANG",
            "C.UTF-8"));
    environment.putAll(extra);
    assertThat(environment).containsKey("AWS_ENDPOINT_URL");
    environment.forEach(
        (name, value) -> {
          if (name.matches("AWS_ENDPOINT_URL.*|SANDBOX_URL") && !value.isEmpty()) {
            assertThat(value)
                .as("%s must be on loopback", name)
                .matches("https?://127\\.0\\.0\\.1:.*");
          }
        });
    process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  /**
   * Waits until the process has started. Every runtime client unpacks its native library to the
   * same path, and two that do so at once crash.
   */
  public LambdaProcess started() throws InterruptedException {
    assertThat(runtimeApi.firstRequest.await(timeoutSeconds, TimeUnit.SECONDS))
        .as("the process started")
        .isTrue();
    return this;
  }

  static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  public Reply invoke(String event) throws IOException, InterruptedException {
    runtimeApi.events.add(event);
    Reply reply = null;
    boolean alive = true;
    for (int waited = 0; reply == null && alive && waited < timeoutSeconds + 10; waited++) {
      alive = process.isAlive();
      reply = runtimeApi.replies.poll(1, TimeUnit.SECONDS);
    }
    assertThat(reply).as("no reply; the log has:%n%s", reply == null ? log() : "").isNotNull();
    return reply;
  }

  /** Invokes the function, and fails the test unless the invocation succeeds. */
  public Document succeed(String event) throws IOException, InterruptedException {
    Reply reply = invoke(event);
    assertThat(reply.ok()).as(reply.body()).isTrue();
    return Json.parse(reply.body());
  }

  public String log() throws IOException {
    return Files.readString(log);
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    runtimeApi.close();
  }

  /** The classes and libraries that sam build packages, and the runtime client. */
  private static String classpath(List<String> classpathPrefix) throws IOException {
    Path target = Template.ROOT.resolve("functions/target");
    return Stream.of(
            classpathPrefix.stream(),
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(
                    jar ->
                        jar.matches(
                            ".*aws-lambda-java-(runtime-interface-client|serialization).*")),
            Stream.of(
                target.resolve("classes").toString(),
                Files.readString(target.resolve("runtime.classpath")).strip()))
        .flatMap(part -> part)
        .collect(Collectors.joining(File.pathSeparator));
  }
}
