package io.hpmon.release;

import io.hpmon.cli.Hpmon;
import io.hpmon.e2e.Deployment;
import io.hpmon.e2e.Template;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import picocli.CommandLine;

/**
 * Lists what users and their programs can rely on in the code on the class path, with one fact per
 * line. An example is "template.yaml parameter HistoryDays type Number".
 */
final class Contract {
  private Contract() {}

  static SortedSet<String> facts(Scenario scenario) throws IOException, InterruptedException {
    var facts = new TreeSet<String>();
    facts.addAll(
        TemplateFacts.of("template.yaml", Template.with(TemplateFacts.EVERY_CONDITION_ON)));
    facts.addAll(TemplateFacts.of("member-role.yaml", new Template("member-role.yaml", Map.of())));
    facts.addAll(CommandFacts.of(new CommandLine(Hpmon.class).getCommandSpec()));
    try (var stack = new Deployment(Map.of("SlackWorkspaceId", "T1", "SlackChannelId", "C1"))) {
      // hpmon uses the real clock, so the scenario is timed to end now.
      Instant start = Instant.now().truncatedTo(ChronoUnit.SECONDS).minus(scenario.length());
      scenario.play(Scenario.storeOn(stack.template.refs.get("StateTable")), start);
      facts.addAll(OutputFacts.of(stack, scenario.laterCommands(stack.name)));
      scenario.sns.heal();
      scenario.pollAfter("2m");
      facts.addAll(MessageFacts.of(scenario.sns, stack));
    }
    return facts;
  }
}
