package io.hpmon.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Alert;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.testing.Harness;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Today's code takes over the release's table, and the accounts that it was written from. */
@SuppressWarnings("deprecation")
class UpgradeIT {
  private SavedTable saved;
  private String table;
  private Story story;

  @BeforeEach
  void upgrade() throws IOException {
    saved = SavedTable.read(Released.TABLE);
    table = saved.restore();
    story = Story.resumedOn(Story.storeOn(table));
  }

  @Test
  void nothingIsRaisedAgain() {
    // A type that the release lacked may well have something to say.
    Set<String> released =
        saved.items().stream()
            .filter(SavedItem::isAlert)
            .map(item -> item.text("type"))
            .collect(Collectors.toSet());
    assertThat(pollPastTheClaim())
        .filteredOn(alert -> released.contains(alert.finding().type().label()))
        .isEmpty();
  }

  @Test
  void whatWasWaitingIsDeliveredOnce() {
    pollPastTheClaim();
    List<String> ids = waiting(Topic.EVENT).map(item -> item.data().text("id")).toList();
    assertThat(events().map(event -> event.text("id"))).containsOnlyOnceElementsOf(ids);
    for (Topic topic : List.of(Topic.MAIL, Topic.CHAT)) {
      // These carry no id outside their wording, but no two that wait are of one type.
      assertThat(
              story.sns.on(topic).stream().flatMap(sent -> sent.attributes().get("type").stream()))
          .as(topic.name())
          .containsOnlyOnceElementsOf(waiting(topic).map(item -> item.text("type")).toList());
    }
    assertThat(SavedTable.scan(table).in("outbox"))
        .extracting(SavedItem::key)
        .doesNotContainAnyElementsOf(
            saved.in("outbox").stream().filter(SavedItem::isAlert).map(SavedItem::key).toList());
  }

  @Test
  void openConditionsResolveUnderTheirOldKeys() {
    pollPastTheClaim();
    story.sns.accepted.clear();
    story.accounts.mendEverything();
    story.pollAfter("1m");
    story.pollAfter("1h");
    assertThat(
            events()
                .map(event -> event.child("data"))
                .filter(data -> data.text("state").equals("resolved"))
                .map(data -> data.text("key")))
        .containsOnlyOnceElementsOf(
            saved.openConditions().stream().map(finding -> finding.text("key")).toList());
  }

  @Test
  void aClaimAQuietKeyAndARetirementStillHold() {
    Instant now = story.time.now();
    assertThat(story.store.claim(Lane.alerts(Topic.MAIL), "next", now, now.plusSeconds(1)))
        .isFalse();
    assertThat(story.nodeFails()).isFalse();
    assertThat(story.store.watched(Harness.HOME)).containsExactly(Harness.HOME, Accounts.MEMBER);
  }

  private List<Alert> pollPastTheClaim() {
    return Stream.of("1m", "1m", "1m").flatMap(gap -> story.pollAfter(gap).stream()).toList();
  }

  private Stream<SavedItem> waiting(Topic topic) {
    return saved.in("outbox").stream().filter(item -> item.text("sk").startsWith(topic + ":"));
  }

  private Stream<Document> events() {
    return story.sns.on(Topic.EVENT).stream().map(message -> Json.parse(message.body()));
  }
}
