package io.hpmon.lambda;

import io.hpmon.Internal;
import io.hpmon.aws.SnsEmailSubscriptions;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Kind;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.Stage;
import io.hpmon.model.Thresholds;
import io.hpmon.model.gpu.GpuHistory;
import io.hpmon.model.health.BadSetting;
import io.hpmon.poll.Roster;
import io.hpmon.poll.fleet.EmptyScopeSchedule;
import io.hpmon.support.ErrorLog;
import java.math.BigDecimal;
import java.net.URI;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sns.SnsClient;

/** The stack's parameters and resources, as the template passes them in the environment. */
public final class Settings {
  /** The template's defaults, repeated here for the command line, which has no template. */
  static final Map<String, String> DEFAULTS =
      Map.ofEntries(
          Map.entry("PollMinutes", "1"),
          Map.entry("ExpiryWarnings", "7d,3d,24h,4h,1h,15m"),
          Map.entry("StartWarnings", "24h,1h"),
          Map.entry("StuckAfter", "30m"),
          Map.entry("TimeZone", "UTC"),
          Map.entry("HistoryDays", "400"),
          Map.entry("IdleBelowPercent", "50"),
          Map.entry("IdleAfter", "2h"),
          Map.entry("IdleCostPage", "0"),
          Map.entry("GpuIdleBelowPercent", "5"),
          Map.entry("GpuIdleAfter", "6h"),
          Map.entry("OutagePercent", "50"),
          Map.entry("OutageAfter", "10m"),
          Map.entry("RemindEvery", "12h"),
          Map.entry("RenewalWarning", "30d"),
          Map.entry("UnderusedBelowPercent", "75"),
          Map.entry("Triage", "on"),
          Map.entry("Ec2Reservations", "off"),
          Map.entry("EmptyScopeMinutes", "15"),
          Map.entry("MemberRoleName", "HyperPodMonitorReader"));

  /** The parameters that are checked although they have no default. */
  private static final List<String> LISTS = List.of("Regions", "Accounts", "ExcludeAccounts");

  private final Map<String, String> environment;

  public Settings(Map<String, String> environment) {
    this.environment = environment;
  }

  /** Takes the parameters by their names in the template. */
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

  /** The parameters whose values cannot be used, by name. */
  @Internal
  public List<BadSetting> badSettings() {
    var bad = new ArrayList<BadSetting>();
    for (String parameter :
        Stream.concat(DEFAULTS.keySet().stream(), LISTS.stream()).sorted().toList()) {
      String value = text(parameter);
      String fallback = DEFAULTS.getOrDefault(parameter, "");
      try {
        // Each is read with only defaults beside it, so that an error can only be its own.
        if (!value.equals(fallback)) {
          new Settings(Map.of(variable(parameter), value)).readAll();
        }
      } catch (IllegalArgumentException e) {
        ErrorLog.log("reading the settings", e);
        bad.add(new BadSetting(parameter, value, ErrorLog.reason(e), fallback));
      }
    }
    return bad;
  }

  /** These settings, with the default in place of each of {@code bad}. */
  @Internal
  public Settings without(List<BadSetting> bad) {
    var valid = new HashMap<>(environment);
    bad.forEach(one -> valid.remove(variable(one.setting())));
    return new Settings(valid);
  }

  public Thresholds thresholds() {
    return new Thresholds(
        list("ExpiryWarnings", Stage::parse),
        list("StartWarnings", Stage::parse),
        duration("StuckAfter"),
        percent("IdleBelowPercent"),
        duration("IdleAfter"),
        duration("RemindEvery"),
        parse("TimeZone", Settings::zone),
        pollInterval(),
        duration("RenewalWarning"),
        percent("UnderusedBelowPercent"),
        percent("OutagePercent"),
        duration("OutageAfter"),
        parse("IdleCostPage", value -> decimal(value, "an amount of 0 or more, like 5000")),
        isOn("Ec2Reservations") ? Set.of() : Set.of(Kind.EC2_RESERVATION),
        percent("GpuIdleBelowPercent"),
        parse("GpuIdleAfter", Settings::wholeHours));
  }

  /** Triage is off without a digest, because the alerts that it holds back would reach nobody. */
  @Internal
  public boolean triage() {
    return isOn("Triage") && digest();
  }

  @Internal
  public boolean digest() {
    return !text("DigestSchedule").equalsIgnoreCase("off");
  }

  /** The topics are arguments, because the command line gets them from the outputs of the stack. */
  @Internal
  public SnsEmailSubscriptions emailSubscriptions(
      Supplier<SnsClient> sns, String alertTopicArn, String alarmTopicArn) {
    Severity lowest =
        Stream.of(Severity.values())
            .filter(severity -> severity.label().equals(text("EmailSeverity")))
            .findFirst()
            .orElse(Severity.INFO);
    return new SnsEmailSubscriptions(sns, text("AlertEmail"), lowest, alertTopicArn, alarmTopicArn);
  }

  /** The ARN of the routes secret, or empty if the stack has no routes. */
  @Internal
  public String routesSecret() {
    return text("RoutesSecretArn");
  }

  public Duration historyLifetime() {
    return Duration.ofDays(number("HistoryDays", 1, 36_500));
  }

  public Duration pollInterval() {
    return Duration.ofMinutes(number("PollMinutes", 1, 5));
  }

  EmptyScopeSchedule emptyScopeSchedule() {
    Duration between = Duration.ofMinutes(number("EmptyScopeMinutes", 1, 1440));
    return between.compareTo(pollInterval()) > 0
        ? new EmptyScopeSchedule(between)
        : EmptyScopeSchedule.NONE;
  }

  Roster roster() {
    return roster(List.of());
  }

  /** {@code bad} are the invalid parameters that {@link #without} has replaced. */
  Roster roster(List<BadSetting> bad) {
    return new Roster(
        home(),
        regions(),
        namedAccounts(),
        organization(),
        accounts("ExcludeAccounts"),
        bad.stream()
            .anyMatch(one -> one.setting().equals("Regions") || one.setting().equals("Accounts")));
  }

  String memberRoleName() {
    return parse("MemberRoleName", name -> matching(name, "[\\w+=,.@-]{1,64}", "an IAM role name"));
  }

  /**
   * The account and Region come from a topic's ARN if there is one, since {@code sam local} invents
   * an account id.
   */
  Scope home() {
    return Scope.ofArn(text("EventTopicArn"))
        .orElseGet(() -> new Scope(required("AccountId"), required("AwsRegion")));
  }

  /** Under {@code sam local}, a topic variable holds a logical id unless the user sets it. */
  boolean dryRun() {
    return local()
        && Stream.of("AlertTopicArn", "EventTopicArn")
            .noneMatch(name -> text(name).startsWith("arn:"));
  }

  /**
   * Whether it runs under {@code sam local}, whose parameters may differ from the deployed ones.
   */
  boolean local() {
    return !text("AwsSamLocal").isEmpty();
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

  /** Throws if a parameter is not valid. */
  private void readAll() {
    thresholds();
    triage();
    emptyScopeSchedule();
    historyLifetime();
    memberRoleName();
    regions();
    namedAccounts();
    accounts("ExcludeAccounts");
  }

  private boolean isOn(String parameter) {
    return parse(parameter, value -> matching(value, "(?i)on|off", "on or off"))
        .equalsIgnoreCase("on");
  }

  private boolean organization() {
    return text("Accounts").equalsIgnoreCase("organization");
  }

  private Set<String> namedAccounts() {
    return organization() ? Set.of() : accounts("Accounts");
  }

  private Set<String> regions() {
    return Set.copyOf(
        list(
            "Regions",
            region ->
                matching(
                    region.toLowerCase(Locale.ROOT), Scope.REGION, "a Region, like us-west-2")));
  }

  private BigDecimal percent(String parameter) {
    String expected = "a number from 0 to 100";
    return parse(
        parameter,
        value -> {
          BigDecimal percent = decimal(value, expected);
          if (percent.doubleValue() > 100) {
            throw new IllegalArgumentException("it must be " + expected);
          }
          return percent;
        });
  }

  private static BigDecimal decimal(String value, String expected) {
    return new BigDecimal(matching(value, "\\d{1,18}(\\.\\d{0,18})?|\\.\\d{1,18}", expected));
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

  /** GPU utilisation comes by the hour, so part of an hour is rounded up. */
  private static Duration wholeHours(String value) {
    Duration length = Stage.parse(value).lead();
    if (length.compareTo(GpuHistory.KEPT_FOR) > 0) {
      throw new IllegalArgumentException("it must be 30d at most");
    }
    return Duration.ofHours(Math.max(1, length.plusMinutes(59).toHours()));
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
