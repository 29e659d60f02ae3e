package io.hpmon.lambda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.hpmon.model.Scope;
import io.hpmon.model.Stage;
import io.hpmon.model.health.BadSetting;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private static Settings with(String parameter, String value) {
    var environment =
        new HashMap<>(Map.of("ACCOUNT_ID", "111122223333", "AWS_REGION", "us-west-2"));
    environment.put(Settings.variable(parameter), value);
    return new Settings(environment);
  }

  @Test
  void listsTakeAnyOrderCaseSpacesAndRepeats() {
    assertThat(with("ExpiryWarnings", " 2H, 10d ,2h,").thresholds().expiryWarnings())
        .extracting(Stage::label)
        .containsOnly("2h", "10d");
    assertThat(with("Regions", "US-East-1 , us-east-1").roster().regions())
        .containsExactly("us-east-1");
    assertThat(with("Regions", "us-west-2").roster().homeOnly()).isTrue();
    assertThat(with("Accounts", "organization").roster().homeOnly()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ExpiryWarnings|7d,soon",
        "StartWarnings|1.5h",
        "StuckAfter|0m",
        "IdleAfter|2 hours",
        "IdleCostPage|-1",
        "IdleCostPage|5,000",
        "GpuIdleBelowPercent|101",
        "GpuIdleAfter|31d",
        "OutagePercent|101",
        "OutageAfter|10",
        "RemindEvery|12",
        "TimeZone|Europe/Atlantis",
        "TimeZone|PST",
        "IdleBelowPercent|100.5",
        "IdleBelowPercent|half",
        "HistoryDays|0",
        "HistoryDays|1.5",
        "Regions|oregon",
        "Accounts|1234",
        "Accounts|organization,111122223333",
        "ExcludeAccounts|x"
      })
  void aBadValueIsNamedWithItsParameter(String parameter, String value) {
    Settings settings = with(parameter, value);
    assertThatThrownBy(
            () -> {
              settings.thresholds();
              settings.historyLifetime();
              settings.roster();
            })
        .hasMessageContainingAll(parameter, "'" + value + "'");
    assertThat(settings.badSettings())
        .extracting(BadSetting::setting, BadSetting::value)
        .containsExactly(tuple(parameter, value));
    Settings withDefaults = settings.without(settings.badSettings());
    assertThat(withDefaults.badSettings()).isEmpty();
    assertThat(withDefaults.thresholds()).isEqualTo(new Settings(Map.of()).thresholds());
    assertThat(withDefaults.roster(settings.badSettings()).partial())
        .isEqualTo(parameter.matches("Regions|Accounts"));
  }

  @Test
  void onlySamLocalWithoutTopicsIsADryRun() {
    assertThat(
            new Settings(Map.of("AWS_SAM_LOCAL", "true", "ALERT_TOPIC_ARN", "AlertTopic")).dryRun())
        .isTrue();
    assertThat(
            new Settings(
                    Map.of(
                        "AWS_SAM_LOCAL",
                        "true",
                        "ALERT_TOPIC_ARN",
                        "arn:aws:sns:us-west-2:111122223333:a"))
                .dryRun())
        .isFalse();
    var deployed = new Settings(Map.of("ALERT_TOPIC_ARN", "AlertTopic"));
    assertThat(deployed.dryRun()).isFalse();
    assertThatThrownBy(deployed::topics).hasMessageContaining("ALERT_TOPIC_ARN");
  }

  @Test
  void aDeployedStacksTopicNamesItsScope() {
    assertThat(with("EventTopicArn", "arn:aws:sns:eu-north-1:999988887777:events").home())
        .isEqualTo(new Scope("999988887777", "eu-north-1"));
  }
}
