package io.hpmon.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.testing.FakePagerDuty;
import io.hpmon.testing.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;

/** Follows the tutorial with its own files, and compares each output that it shows. */
class TutorialIT {
  @TempDir private Path folder;

  private static List<String> blocks(String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(Template.ROOT.resolve("docs/tutorial.md")))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  /** The lines without what differs between runs: dates, numbers, ids, names and column widths. */
  private List<String> comparable(String output) {
    return output
        .replace(folder + "/", "")
        .replaceAll("\\b[A-Z][a-z]{2} \\d+ [A-Z][a-z]{2}\\b", "DATE")
        .replaceAll("Stack \\S+", "Stack NAME")
        .replaceAll("\\b[0-9a-f]{32}\\b|\\d+", "0")
        .replaceAll(" +", " ")
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !line.equals("..."))
        .toList();
  }

  private static String hpmon(String... arguments) throws Exception {
    HpmonRun run = HpmonRun.run(HpmonRun.signedIn(Map.of()), arguments);
    return run.err() + run.ok();
  }

  @Test
  void eachStepPrintsWhatTheTutorialShows() throws Exception {
    var outputs = new ArrayList<String>();
    outputs.add(hpmon("demo"));
    Path settings = Files.writeString(folder.resolve("settings.yaml"), blocks("yaml").get(0));
    outputs.add(hpmon("settings", "check", settings.toString()));
    outputs.add(doctorOnANewStack());
    String routes = blocks("json").get(0);
    outputs.add(
        hpmon(
            "routes",
            "check",
            Files.writeString(folder.resolve("routes.json"), routes).toString()));
    outputs.addAll(testPageAndMail(routes));

    List<String> shown = blocks("text");
    assertThat(shown).hasSameSizeAs(outputs);
    for (int step = 0; step < shown.size(); step++) {
      assertThat(comparable(outputs.get(step)))
          .as(outputs.get(step))
          .containsSubsequence(comparable(shown.get(step)));
    }
  }

  private static String doctorOnANewStack() throws Exception {
    try (var stack = new Deployment(Map.of())) {
      stack.account = new AccountBuilder(Template.HOME).account;
      stack.subscribe("AlertTopic", null);
      stack.subscribe("AlarmTopic", null);
      stack.poll();
      return hpmon("doctor", "--stack", stack.name);
    }
  }

  private static List<String> testPageAndMail(String routes) throws Exception {
    var pagerDuty = new FakePagerDuty();
    try (var server = new Loopback(pagerDuty);
        var stack = new Deployment(Map.of("RoutesSecretArn", secretPointingAt(server, routes)))) {
      stack.account = new AccountBuilder(Template.HOME).account;
      var mails = stack.subscribe("AlertTopic", null);
      var command = new FutureTask<>(() -> hpmon("test-alert", "--wait", "--stack", stack.name));
      new Thread(command).start();
      while (!command.isDone()) {
        stack.poll();
        Thread.sleep(500);
      }
      String output = command.get();
      stack.poll();
      assertThat(pagerDuty.incidents()).containsExactly("monitor.test resolved");
      var mail = mails.get().get(0);
      return List.of(output, "Subject: " + mail.text("Subject") + "\n" + mail.text("Message"));
    }
  }

  private static String secretPointingAt(Loopback server, String routes) {
    String local =
        routes.replace(
            "\"to\":",
            "\"allowHttp\": true, \"url\": \"" + server.url() + FakePagerDuty.PATH + "\", \"to\":");
    try (SecretsManagerClient secrets = Moto.client(SecretsManagerClient.builder()).build()) {
      return secrets
          .createSecret(request -> request.name(Moto.unique("routes")).secretString(local))
          .arn();
    }
  }
}
