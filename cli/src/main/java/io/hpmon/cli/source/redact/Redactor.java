package io.hpmon.cli.source.redact;

import io.hpmon.Internal;
import io.hpmon.cli.source.capture.Body;
import io.hpmon.cli.source.capture.Capture;
import io.hpmon.cli.source.capture.Capture.Call;
import io.hpmon.cli.source.capture.Reply;
import io.hpmon.cli.source.capture.Request;
import io.hpmon.model.Scope;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Makes a capture that can be shared. Requests and replies get the same replacements, so the
 * requests that a poll makes from the redacted replies are in the capture too.
 */
@Internal
public final class Redactor {
  /** The parameters whose values the monitor chooses, and does not take from a reply. */
  private static final Pattern OWN_PARAMETER =
      Pattern.compile(
          "Version|MaxResults|(CapacityBlockExtension)?DurationHours|StatusEquals|ServiceCode"
              + "|QuotaCode|StartTime|EndTime|Filter\\.\\d+\\.Name"
              + "|MetricDataQueries\\..*\\.(Id|Namespace|MetricName|Name|Period|Stat)");

  private final Replacer replacer;
  private final Set<String> privateTexts;

  private Redactor(UnaryOperator<String> aliases, Set<String> privateTexts) {
    this.replacer = new Replacer(aliases);
    this.privateTexts =
        privateTexts.stream()
            .map(text -> text.toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
  }

  public static Capture redact(Capture capture) {
    Set<String> values = replacedIn(capture, Set.of());
    // Only now is it known which keys of unknown objects are names that occur elsewhere.
    return new Redactor(new Aliases(replacedIn(capture, values)), values).capture(capture);
  }

  private static SortedSet<String> replacedIn(Capture capture, Set<String> privateTexts) {
    var found = new TreeSet<String>();
    UnaryOperator<String> collect =
        text -> {
          found.add(text);
          return text;
        };
    var unused = new Redactor(collect, privateTexts).capture(capture);
    return found;
  }

  private Capture capture(Capture capture) {
    return new Capture(
        new Scope(replacer.replace(capture.scope().account()), capture.scope().region()),
        capture.at(),
        capture.parameters(),
        true,
        capture.calls().stream()
            .map(call -> new Call(request(call.request()), reply(call.reply())))
            .toList());
  }

  private Request request(Request request) {
    var parameters = new TreeMap<>(request.parameters());
    parameters.replaceAll(
        (name, value) ->
            OWN_PARAMETER.matcher(name).matches() || filtersByState(name, request.parameters())
                ? value
                : replacer.replace(value));
    return new Request(request.operation(), parameters);
  }

  private static boolean filtersByState(String name, Map<String, String> parameters) {
    return "instance-state-name"
        .equals(parameters.get(name.replaceFirst("\\.Value\\.\\d+$", ".Name")));
  }

  private Reply reply(Reply reply) {
    if (!(reply instanceof Reply.Received received)) {
      return new Reply.None(replacer.replace(((Reply.None) reply).reason()));
    }
    Body body = Body.parse(received.body());
    var redactor = new BodyRedactor(replacer, privateTexts, body.format());
    return new Reply.Received(
        received.status(),
        received.errorType() == null ? null : errorCode(received.errorType()),
        new Body(body.format(), redactor.redact(body.tree())).text());
  }

  /** The header may have a colon and more text after the code. */
  private String errorCode(String header) {
    String code = header.split(":", 2)[0];
    return PublicValues.includes("Code", code, true) ? code : replacer.replace(code);
  }
}
