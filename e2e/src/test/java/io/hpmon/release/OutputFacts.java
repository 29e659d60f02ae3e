package io.hpmon.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.source.DemoAccount;
import io.hpmon.e2e.Deployment;
import io.hpmon.e2e.HpmonRun;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The keys in the JSON that hpmon.jar prints, for a stack on which a scenario was played. */
@SuppressWarnings("deprecation")
final class OutputFacts {
  private final Deployment stack;
  private final List<String> facts = new ArrayList<>();

  private OutputFacts(Deployment stack) {
    this.stack = stack;
  }

  static List<String> of(Deployment stack, Map<String, String> laterCommands)
      throws IOException, InterruptedException {
    var output = new OutputFacts(stack);
    output.withoutAStack();
    output.onTheStack();
    for (var command : new TreeMap<>(laterCommands).entrySet()) {
      output.run(command.getKey(), command.getValue());
    }
    return output.facts;
  }

  private void withoutAStack() throws IOException, InterruptedException {
    run("demo", "");
    Instant at = Instant.parse("2027-03-01T09:00:00Z");
    stack.account = new DemoAccount(at).at(at);
    run("check", "--at " + at);
    // The NextToken makes this listing incomplete, so the output also says what was not read.
    Path listing = Path.of("target/list-clusters.json");
    var cluster =
        Map.of(
            "ClusterArn",
            "arn:aws:sagemaker:us-west-2:111122223333:cluster/prod",
            "ClusterName",
            "prod");
    Files.writeString(
        listing, Json.write(Map.of("ClusterSummaries", List.of(cluster), "NextToken", "1")));
    run("check", "--from " + listing);
  }

  private void onTheStack() throws IOException, InterruptedException {
    String named = "--stack " + stack.name;
    for (String command : List.of("status", "history", "doctor", "test-alert", "silence list")) {
      run(command, named);
    }
    String what = " --type plan.* --resource idle --scope us-west-2 --for 1h --reason known";
    run("silence remove", named + " " + run("silence add", named + what).text("id"));
  }

  private Document run(String command, String arguments) throws IOException, InterruptedException {
    String[] words = (command + " --output json " + arguments).strip().split(" ", -1);
    // The doctor asks CloudWatch for the alarms, which are on moto and not in the sandbox.
    Map<String, String> endpoints = command.equals("doctor") ? Map.of() : stack.endpoints();
    HpmonRun run = HpmonRun.run(HpmonRun.signedIn(endpoints), words);
    assertThat(run.out()).as("hpmon %s: %s", command, run.err()).isNotEmpty();
    Document json = Json.parse(run.out());
    JsonPaths.of("json " + command, json.fields()).forEach(facts::add);
    return json;
  }
}
