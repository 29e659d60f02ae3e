package io.hpmon.poll.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Topic;
import io.hpmon.model.Finding;
import io.hpmon.model.health.MissingSubscription;
import io.hpmon.poll.Store;
import io.hpmon.testing.Harness;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SubscriptionCheckTest extends Harness {
  private static final MissingSubscription ALERTS = missingFrom(MissingSubscription.ALERTS);
  private static final MissingSubscription ALARMS = missingFrom(MissingSubscription.ALARMS);

  private final List<Finding> alarms = new ArrayList<>();
  private List<MissingSubscription> missing = List.of();
  private boolean denied;
  private int asked;

  private final SubscriptionCheck check =
      new SubscriptionCheck(
          new EmailSubscriptions() {
            @Override
            public List<MissingSubscription> missing() {
              asked++;
              if (denied) {
                throw new IllegalStateException("denied");
              }
              return missing;
            }

            @Override
            public void alarm(Finding finding) {
              alarms.add(finding);
            }
          },
          store,
          HOME,
          ZoneOffset.UTC,
          time);

  private static MissingSubscription missingFrom(String topic) {
    return new MissingSubscription(
        topic,
        "arn:aws:sns:us-west-2:111122223333:" + topic,
        "oncall@example.com",
        false,
        List.of());
  }

  private List<String> digestThenPoll(MissingSubscription... found) {
    missing = List.of(found);
    check.run();
    return poll();
  }

  @Test
  void aMissingSubscriptionIsReportedOnceOnEveryDestinationThatStillWorks() {
    chat = true;
    assertThat(digestThenPoll()).isEmpty();
    assertThat(digestThenPoll(ALERTS)).containsExactly("monitor.unsubscribed firing");
    assertThat(digestThenPoll(ALERTS)).isEmpty();

    assertThat(mailed()).isEmpty();
    assertThat(sns.on(Topic.CHAT)).hasSize(1);
    assertThat(alarms)
        .singleElement()
        .extracting(Finding::title)
        .isEqualTo("oncall@example.com is not getting the monitor's alerts");
  }

  @Test
  void aMissingAlarmSubscriptionIsMailedAndLosingTheAlertSubscriptionTooFiresAgain() {
    digestThenPoll(ALARMS);
    assertThat(mailed())
        .containsExactly("[WARNING] oncall@example.com is not getting the monitor's alarms");

    assertThat(digestThenPoll(ALERTS, ALARMS)).containsExactly("monitor.unsubscribed firing");
    assertThat(mailed()).isEmpty();
    assertThat(alarms).isEmpty();

    digestThenPoll(ALERTS);
    assertThat(alarms).hasSize(1);

    digestThenPoll();
    assertThat(mailed()).singleElement().asString().startsWith("[RESOLVED]");
  }

  @Test
  void pollsRecheckOnlyWhileTheAlertIsOpenAndResolveItOnlyIfSnsAnswers() {
    poll();
    check.recheck(store.load(HOME));
    assertThat(asked).isZero();

    digestThenPoll(ALERTS, ALARMS);
    missing = List.of(ALARMS);
    check.recheck(store.load(HOME));
    missing = List.of();
    denied = true;
    check.recheck(store.load(HOME));
    assertThat(poll()).isEmpty();

    denied = false;
    check.recheck(store.load(HOME));
    assertThat(poll()).containsExactly("monitor.unsubscribed resolved");
    assertThat(store.glance()).isEqualTo(new Store.Glance(List.of(), false));
  }
}
