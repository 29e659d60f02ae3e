package io.hpmon.lambda;

import io.hpmon.delivery.Topic;
import io.hpmon.model.Scope;
import io.hpmon.model.Stage;
import io.hpmon.model.Thresholds;
import io.hpmon.poll.Roster;
import java.net.URI;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stack's parameters and resources, as the template passes them in the environment. */
public final class Settings {
  /** The template's defaults, for the command line, which has no template. */
  static final Map<String, String> DEFAULTS =
      Map.of(
          "PollMinutes",
          "1",
          "ExpiryWarnings",
          "7d,3d,24h,4h,1h,15m",
          "StartWarnings",
          "24h,1h",
          "StuckAfter",
          "30m",
          "TimeZone",
          "UTC",
          "HistoryDays",
          "400",
          "IdleBelowPercent",
          "50",
          "IdleAfter",
          "2h",
          "RemindEvery",
          "12h",
          "MemberRoleName",
          "HyperPodMonitorReader");

  private final Map<String, String> environment;

  public Settings(Map<String, String> environment) {
    this.environment = environment;
  }

  /** From parameters by their names in the template. */
  public static Settings ofParameters(Map<String, String> parameters) {
    var environment = new HashMap<String, String>();
    parameters.forEach((name, value) -> environment.put(variable(name), value));
    return new Settings(environment);
  }

  /** The variable that carries a parameter: {@code TimeZone} is in {@code TIME_ZONE}. */
  public static String variable(String parameter) {
    var name = new StringBuilder();
    for (int index = 0; index < parameter.length(); index++) {
      char letter = parameter.charAt(index);
      name.append(index > 0 && Character.isUpperCase(letter) ? "_" : "")
          .append(Character.toUpperCase(letter));
    }
    return name.toString();
  }

  public Thresholds thresholds() {
    return new Thresholds(
        list("ExpiryWarnings", Stage::parse),
        list("StartWarnings", Stage::parse),
        duration("StuckAfter"),
        number("IdleBelowPercent", 0, 100),
        duration("IdleAfter"),
        duration("RemindEvery"),
        parse("TimeZone", Settings::zone));
  }

  public Duration historyLifetime() {
    return Duration.ofDays(number("HistoryDays", 1, 36_500));
  }

  public Duration pollInterval() {
    return Duration.ofMinutes(number("PollMinutes", 1, 5));
  }

  Roster roster() {
    boolean organization = text("Accounts").equalsIgnoreCase("organization");
    return new Roster(
        home(),
        Set.copyOf(
            list(
                "Regions",
                region ->
                    matching(
                        region.toLowerCase(Locale.ROOT),
                        Scope.REGION,
                        "a Region, like us-west-2"))),
        organization ? Set.of() : accounts("Accounts"),
        organization,
        accounts("ExcludeAccounts"));
  }

  /** A topic's ARN has the last word, since {@code sam local} makes up an account id. */
  Scope home() {
    return Scope.ofArn(text("EventTopicArn"))
        .orElseGet(() -> new Scope(required("AccountId"), required("AwsRegion")));
  }

  /** Under {@code sam local}, a topic variable holds a logical id unless the user sets it. */
  boolean dryRun() {
    return !text("AwsSamLocal").isEmpty()
        && Stream.of("AlertTopicArn", "EventTopicArn")
            .noneMatch(name -> text(name).startsWith("arn:"));
  }

  Map<Topic, String> topics() {
    var topics = new EnumMap<Topic, String>(Topic.class);
    topics.put(Topic.MAIL, parse("AlertTopicArn", Settings::topic));
    topics.put(Topic.EVENT, parse("EventTopicArn", Settings::topic));
    if (chat()) {
      topics.put(Topic.CHAT, text("ChatTopicArn"));
    }
    return topics;
  }

  boolean chat() {
    return text("ChatTopicArn").startsWith("arn:");
  }

  @Nullable URI sandbox() {
    return text("SandboxUrl").isEmpty()
        ? null
        : parse("SandboxUrl", url -> URI.create(matching(url, "https?://\\S+", "an http URL")));
  }

  String required(String parameter) {
    return parse(parameter, value -> matching(value, ".+", "set"));
  }

  String text(String parameter) {
    return environment
        .getOrDefault(variable(parameter), DEFAULTS.getOrDefault(parameter, ""))
        .strip();
  }

  private Set<String> accounts(String parameter) {
    return Set.copyOf(
        list(parameter, account -> matching(account, "\\d{12}", "an account id of 12 digits")));
  }

  private Duration duration(String parameter) {
    return parse(parameter, Stage::parse).lead();
  }

  private int number(String parameter, int least, int most) {
    String expected = "a whole number from " + least + " to " + most;
    return parse(
        parameter,
        value -> {
          int number = Integer.parseInt(matching(value, "\\d{1,9}", expected));
          if (number < least || number > most) {
            throw new IllegalArgumentException("it must be " + expected);
          }
          return number;
        });
  }

  private <T> List<T> list(String parameter, Function<String, T> item) {
    return parse(
        parameter,
        value ->
            Stream.of(value.split(",", -1))
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .map(item)
                .toList());
  }

  private <T> T parse(String parameter, Function<String, T> parser) {
    try {
      return parser.apply(text(parameter));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          parameter
              + " ("
              + variable(parameter)
              + ") is '"
              + text(parameter)
              + "': "
              + e.getMessage(),
          e);
    }
  }

  private static String topic(String arn) {
    return matching(arn, "arn:[^:]+:sns:.+", "the ARN of an SNS topic");
  }

  private static ZoneId zone(String name) {
    try {
      return name.equals("UTC") ? ZoneOffset.UTC : ZoneId.of(name);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("it must be a time zone, like Europe/Berlin", e);
    }
  }

  private static String matching(String value, String pattern, String expected) {
    if (!value.matches(pattern)) {
      throw new IllegalArgumentException((value.isEmpty() ? "it" : value) + " must be " + expected);
    }
    return value;
  }
}
