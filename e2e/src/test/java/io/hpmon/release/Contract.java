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

/** What the product on the class path shows to the outside, a line for each fact. */
final class Contract {
  private Contract() {}

  static SortedSet<String> facts() throws IOException, InterruptedException {
    var facts = new TreeSet<String>();
    facts.addAll(
        TemplateFacts.of("template.yaml", Template.with(TemplateFacts.EVERY_CONDITION_ON)));
    facts.addAll(TemplateFacts.of("member-role.yaml", new Template("member-role.yaml", Map.of())));
    facts.addAll(CommandFacts.of(new CommandLine(Hpmon.class).getCommandSpec()));
    try (var stack = new Deployment(Map.of("SlackWorkspaceId", "T1", "SlackChannelId", "C1"))) {
      // hpmon goes by the real clock, so the story ends now.
      Instant start = Instant.now().truncatedTo(ChronoUnit.SECONDS).minus(Story.LENGTH);
      Story story = Story.told(Story.storeOn(stack.template.refs.get("StateTable")), start);
      facts.addAll(OutputFacts.of(stack));
      story.sns.heal();
      story.pollAfter("2m");
      facts.addAll(MessageFacts.of(story.sns, stack));
    }
    return facts;
  }
}
