package io.hpmon.review;

import io.hpmon.Internal;
import io.hpmon.model.Audience;
import io.hpmon.model.Difference;
import io.hpmon.model.Fields;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.model.alert.AlertIdentity;
import io.hpmon.model.alert.Detail;
import io.hpmon.model.health.StackStatus;
import io.hpmon.model.read.AwsService;
import io.hpmon.model.read.Lookup;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words a finding. Every line of prose passes through here, and comes out as plain text. */
@Internal
public final class Draft {
  private final AlertIdentity identity;
  private final Scope scope;
  private final Instant now;
  private final ZoneId zone;
  private final List<String> lines = new ArrayList<>();
  private final List<String> steps = new ArrayList<>();
  private final Fields details = new Fields();
  private List<String> occasions = List.of();
  private Lookup.Source lookups = Lookup.Source.NONE;
  private List<String> stackOptions = List.of();
  private boolean firstTold;
  private Audience audience = Audience.NONE;
  private String title = "";

  public Draft(AlertIdentity identity, Scope scope, Instant now, ZoneId zone) {
    this.identity = identity;
    this.scope = scope;
    this.now = now;
    this.zone = zone;
  }

  public static Finding of(Fact fact, Scope scope, Instant now, ZoneId zone) {
    var draft = new Draft(fact.identity(scope), scope, now, zone).audience(fact.audience());
    fact.writeText(draft);
    return draft.build();
  }

  public Scope scope() {
    return scope;
  }

  public Instant now() {
    return now;
  }

  /** A time as this stack shows it. */
  public String when(Instant time) {
    return Words.when(time, zone);
  }

  /** Whether it is told as the first of this occasion, and so speaks for the others. */
  public boolean firstOf(String occasion) {
    return occasions.contains(occasion);
  }

  public Lookup.Source lookups() {
    return lookups;
  }

  public Draft withLookups(Lookup.Source source) {
    lookups = source;
    return this;
  }

  public Draft withOccasions(List<String> occasions) {
    this.occasions = occasions;
    return this;
  }

  /** Whether this is the first that people hear of its condition. */
  public boolean firstTold() {
    return firstTold;
  }

  public Draft firstTold(boolean first) {
    firstTold = first;
    return this;
  }

  public Draft withStack(StackStatus stack) {
    stackOptions = stack.stackOptions();
    return this;
  }

  /** For a condition of which nothing newer is known. */
  public void repeat(Finding finding) {
    title = finding.title();
    lines.add(finding.summary());
    steps.addAll(finding.nextSteps());
    details(finding.details()).audience(finding.audience());
  }

  public Draft title(String title) {
    this.title = Text.line(title);
    return this;
  }

  public Draft say(String line) {
    lines.add(Text.line(line));
    return this;
  }

  /** Says {@code lead} and then {@code text}, if there is any. */
  public Draft quote(String lead, @Nullable String text) {
    return text == null ? this : say(lead + ": " + text);
  }

  public Draft step(String advice) {
    steps.add(Text.line(advice));
    return this;
  }

  /** A step with an {@code aws} command to paste, such as {@code aws sagemaker list-clusters}. */
  public Draft step(String advice, AwsService service, String command, String... arguments) {
    return command(
        advice,
        Stream.concat(
                Stream.of("aws", service.id(), command, "--region", scope.region()),
                Stream.of(arguments))
            .toList());
  }

  /**
   * A step with an {@code hpmon} command that changes the stack. Where there is no stack, there is
   * no step.
   */
  public Draft stackCommand(String advice, List<String> arguments, String reason) {
    return stackOptions.isEmpty()
        ? this
        : command(
            advice,
            Stream.of(List.of("hpmon"), arguments, stackOptions, List.of("--reason", reason))
                .flatMap(List::stream)
                .toList());
  }

  /** A step with any command to paste. */
  public Draft command(String advice, List<String> words) {
    steps.add(Text.line(advice) + "\n" + Text.command(words));
    return this;
  }

  public Draft detail(String field, @Nullable Object value) {
    details.put(field, value);
    return this;
  }

  public <T> Draft detail(Detail<T> field, @Nullable T value) {
    return detail(field.name(), value);
  }

  public Draft details(Map<String, Object> fields) {
    details.putAll(fields);
    return this;
  }

  /** Lists changed values, in words and as data. */
  public Draft changes(List<Difference> changes) {
    changes.forEach(change -> say("  " + change.inWords()));
    return detail("changes", changes.stream().map(Difference::toMap).toList());
  }

  public Draft audience(Audience more) {
    audience = audience.plus(more);
    return this;
  }

  public Finding build() {
    return new Finding(
        identity.type(),
        identity.key(),
        identity.subject(),
        identity.name(),
        identity.severity(),
        title,
        String.join("\n", lines),
        List.copyOf(steps),
        details.toMap(),
        audience);
  }
}
