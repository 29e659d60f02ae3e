package io.hpmon.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.source.Version;
import io.hpmon.delivery.Courier;
import io.hpmon.lambda.Settings;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplateTest {
  private static final Map<String, String> EVERYTHING =
      Map.of(
          "AlertEmail",
          "oncall@example.com",
          "PermissionsBoundaryArn",
          "arn:boundary",
          "Accounts",
          "organization",
          "Ec2Reservations",
          "on",
          "KmsKeyArn",
          "arn:key",
          "RoutesSecretArn",
          "arn:secret",
          "SlackWorkspaceId",
          "T1",
          "SlackChannelId",
          "C1");

  private final Template defaults = Template.with(Map.of());

  private static List<String> actions(Template template, String role) {
    return template.properties(role).children("Policies").stream()
        .flatMap(policy -> policy.child("PolicyDocument").children("Statement").stream())
        .map(statement -> statement.fields().get("Action"))
        .flatMap(
            action ->
                action instanceof List<?> list
                    ? list.stream().map(String::valueOf)
                    : Stream.of((String) action))
        .toList();
  }

  @Test
  void theDefaultsMatchTheCodeAndCreateNothingForAFleetOrChat() {
    assertThat(defaults.parameters).doesNotContainValue(null);
    var deployed = new Settings(defaults.variables("PollFunction"));
    var builtIn = new Settings(Map.of());
    assertThat(List.of(deployed.thresholds(), deployed.historyLifetime(), deployed.pollInterval()))
        .isEqualTo(
            List.of(builtIn.thresholds(), builtIn.historyLifetime(), builtIn.pollInterval()));
    assertThat(defaults.ofType("AWS::Serverless::Function"))
        .containsExactlyInAnyOrder("PollFunction", "EventFunction", "DigestFunction");
    assertThat(defaults.ofType("AWS::SQS::Queue")).containsExactly("DeadLetterQueue");
    assertThat(defaults.ofType("AWS::SNS::Topic")).doesNotContain("ChatTopic");
  }

  @Test
  void eachVariableThatCarriesAParameterHasTheNameThatTheCodeReads() {
    for (String parameter :
        List.of(
            "PollMinutes",
            "ExpiryWarnings",
            "StartWarnings",
            "StuckAfter",
            "IdleBelowPercent",
            "IdleAfter",
            "IdleCostPage",
            "OutagePercent",
            "OutageAfter",
            "UnderusedBelowPercent",
            "RenewalWarning",
            "RemindEvery",
            "Triage",
            "Ec2Reservations",
            "DigestSchedule",
            "TimeZone",
            "HistoryDays",
            "Regions",
            "Accounts",
            "ExcludeAccounts",
            "EmptyScopeMinutes",
            "MemberRoleName")) {
      assertThat(Template.with(Map.of(parameter, "given")).variables("WorkerFunction"))
          .containsEntry(Settings.variable(parameter), "given");
    }
  }

  @Test
  void theStackTheCommandLineAndThePomsHaveOneVersion() throws IOException {
    assertThat(defaults.outputs()).containsEntry("Version", Version.CURRENT);
    for (String module : List.of(".", "functions", "cli", "e2e")) {
      assertThat(Files.readAllLines(Template.ROOT.resolve(module).resolve("pom.xml")))
          .filteredOn(line -> line.contains("<version>"))
          .first()
          .asString()
          .contains(">" + Version.CURRENT + "<");
    }
  }

  @Test
  void envFilesSetOnlyVariablesThatTheTemplateDeclares() throws IOException {
    for (String file : List.of("sandbox", "deployed")) {
      String json = Files.readString(Template.ROOT.resolve("events/env/" + file + ".json"));
      assertThat(Json.parse(json).child("Parameters").fields().keySet())
          .isNotEmpty()
          .isSubsetOf(defaults.variables("PollFunction").keySet());
    }
  }

  @Test
  void aClaimOutlivesTheFunctionThatHoldsItAndEndsWithinTwoMinutes() {
    assertThat(Courier.CLAIM)
        .isStrictlyBetween(
            Duration.ofSeconds(Long.parseLong(defaults.globals().text("Timeout"))),
            Duration.ofMinutes(2));
  }

  @Test
  void theFunctionsMayNotReadEc2sReservationsOrInstancesUnlessThatIsTurnedOn() {
    Template off = Template.with(Map.of("Regions", "us-east-1"));
    for (String role : List.of("PollRole", "WorkerRole")) {
      assertThat(actions(off, role))
          .filteredOn(action -> action.startsWith("ec2:"))
          .containsExactly("ec2:DescribeSubnets");
    }
  }

  @Test
  void anExistingTableReplacesTheStacksOwn() {
    Template reusing = Template.with(Map.of("ExistingTableName", "left-behind"));
    assertThat(reusing.ofType("AWS::DynamoDB::Table")).isEmpty();
    assertThat(reusing.variables("PollFunction")).containsEntry("TABLE_NAME", "left-behind");
    assertThat(Json.write(reusing.properties("PollRole").fields())).contains("table/left-behind");
  }

  @Test
  void rolesGetExactlyTheirReadsAndTheManualExplainsEveryAction() throws IOException {
    Template full = Template.with(EVERYTHING);
    var member =
        new Template(
            "member-role.yaml",
            Map.of(
                "MonitorAccountId",
                "111122223333",
                "MonitorRegion",
                "us-west-2",
                "MonitorStackName",
                "monitor"));
    List<String> reads =
        Stream.of(AwsOperation.values())
            .filter(operation -> operation != AwsOperation.DescribeClusterEvent)
            .map(AwsOperation::iamAction)
            .toList();
    assertThat(actions(member, "MemberRole")).containsExactlyInAnyOrderElementsOf(reads);
    String manual = Files.readString(Template.ROOT.resolve("docs/security.md"));
    for (String role : List.of("PollRole", "WorkerRole", "EventRole", "DigestRole")) {
      assertThat(actions(full, role))
          .filteredOn(action -> action.matches("(sagemaker|ec2|servicequotas|cloudwatch):.*"))
          .containsExactlyInAnyOrderElementsOf(
              role.matches("Poll.*|Worker.*")
                  ? reads
                  : role.equals("EventRole")
                      ? List.of("sagemaker:DescribeClusterEvent")
                      : List.of());
      assertThat(actions(full, role))
          .allSatisfy(
              action ->
                  assertThat(manual)
                      .containsPattern(
                          "\\b"
                              + Pattern.quote(action.substring(action.indexOf(':') + 1))
                              + "(?!\\w)"));
    }
    assertThat(Json.write(member.properties("MemberRole").fields()))
        .contains(":role" + full.properties("WorkerRole").text("Path") + "*");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ExpiryWarnings|2H, 10d ,2h|true",
        "ExpiryWarnings|7d 3d|false",
        "ExpiryWarnings|0m|false",
        "StuckAfter|90M|true",
        "StuckAfter|30|false",
        "StuckAfter|1h30m|true",
        "StuckAfter|1h0m|true",
        "StuckAfter|0h0m|false",
        "StuckAfter|30m1h|false",
        "StuckAfter|''|false",
        "ExpiryWarnings|1w,1d12h,15m|true",
        "ExpiryWarnings|7d,|true",
        "ExpiryWarnings|0m,1h|false",
        "Regions|us-east-1, us-gov-west-1|true",
        "Regions|oregon|false",
        "Accounts|organization|true",
        "Accounts|111122223333 ,111122223333|true",
        "Accounts|organization,111122223333|false",
        "DigestSchedule|rate(2 days)|true",
        "DigestSchedule|0 7 * * *|false",
        "DigestSchedule|off|true",
        "DigestSchedule|rate(1 days)|false",
        "DigestSchedule|rate(2 day)|false",
        "DigestSchedule|rate(0 days)|false",
        "DigestSchedule|cron(0/30 8-17 ? * MON-FRI *)|true",
        "DigestSchedule|cron(0 7,19 ? jan,7 2#1 2027-2030)|true",
        "DigestSchedule|cron(0 7 L * ? *)|true",
        "DigestSchedule|cron(0 7 15W * ? *)|true",
        "DigestSchedule|cron(0 7 * * * *)|false",
        "DigestSchedule|cron(0 7 ? * ? *)|false",
        "DigestSchedule|cron(0 24 * * ? *)|false",
        "DigestSchedule|cron(60 7 * * ? *)|false",
        "DigestSchedule|cron(0 7 ? * 0 *)|false",
        "DigestSchedule|cron(0 7, * * ? *)|false",
        "DigestSchedule|cron(0 7 * * ?)|false",
        "AlertEmail|a@b.c,d@e.f|false"
      })
  void patternsTakeWhatPeopleTypeAndRefuseMistakes(
      String parameter, String value, boolean allowed) {
    assertThat(value.matches(defaults.declared().child(parameter).text("AllowedPattern")))
        .isEqualTo(allowed);
  }

  @Test
  void everyRoleTakesTheBoundaryAndEveryLogItsRetention() {
    Template full = Template.with(EVERYTHING);
    assertThat(full.ofType("AWS::IAM::Role"))
        .hasSize(5)
        .extracting(role -> full.properties(role).text("PermissionsBoundary"))
        .containsOnly("arn:boundary");
    assertThat(defaults.properties("PollRole").fields()).doesNotContainKey("PermissionsBoundary");

    Template kept =
        Template.with(
            Map.of(
                "Regions",
                "us-east-1",
                "LogRetentionDays",
                "90",
                "TableDeletionProtection",
                "true"));
    assertThat(kept.ofType("AWS::Logs::LogGroup"))
        .hasSize(4)
        .extracting(logs -> kept.properties(logs).text("RetentionInDays"))
        .containsOnly("90");
    assertThat(kept.properties("StateTable").text("DeletionProtectionEnabled")).isEqualTo("true");
  }

  @Test
  void everyParameterIsInOneGroupOfTheConsole() {
    assertThat(
            defaults
                .metadata()
                .child("AWS::CloudFormation::Interface")
                .children("ParameterGroups")
                .stream()
                .flatMap(
                    group ->
                        ((List<?>) group.fields().get("Parameters")).stream().map(String::valueOf))
                .toList())
        .containsExactlyInAnyOrderElementsOf(defaults.parameters.keySet());
  }

  @Test
  void theRolesCanKeepTheirVpcPermissionsAfterTheFunctionsHaveLeft() throws IOException {
    Template leaving = Template.with(Map.of("KeepVpcPermissions", "true", "Regions", "us-east-1"));
    assertThat(leaving.ofType("AWS::IAM::ManagedPolicy")).containsExactly("VpcPolicy");
    assertThat(leaving.ofType("AWS::IAM::Role"))
        .hasSize(4)
        .allSatisfy(
            role -> assertThat(leaving.properties(role).fields()).containsKey("ManagedPolicyArns"));
    assertThat(Template.with(Map.of()).ofType("AWS::IAM::ManagedPolicy")).isEmpty();
  }
}
