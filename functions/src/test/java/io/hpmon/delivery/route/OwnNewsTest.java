package io.hpmon.delivery.route;

import static io.hpmon.testing.FakeRoutes.route;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Message;
import io.hpmon.delivery.Topic;
import io.hpmon.model.Scope;
import io.hpmon.poll.DigestWriter;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeCluster;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A route for some teams, clusters or accounts hears only their news. */
class OwnNewsTest extends Harness {
  private static final Scope MEMBER = new Scope("444455556666", "us-west-2");

  private final FakeCluster prod = account.cluster("prod");
  private final FakeCluster lab = account.cluster("lab");

  @BeforeEach
  void aRouteForEachOwner() {
    triage = true;
    routes =
        new FakeRoutes(
            time,
            route("all", "slack"),
            route("vision", "slack", "'match':{'team':['vision']}"),
            route("lab", "slack", "'match':{'cluster':['lab']}"),
            route("member", "slack", "'match':{'account':['" + MEMBER.account() + "']}"));
  }

  private List<String> texts(String route) {
    return routes.of(route).stream().map(json -> Json.parse(json).text("text")).toList();
  }

  private void postDigest() {
    routes.accepted.clear();
    new DigestWriter(store, routing(), ZoneOffset.UTC, time)
        .post(HOME, store.watched(HOME).stream().map(store::load).toList(), time.now());
  }

  @Test
  void theStillOpenLinesAreOnlyThoseThatMatchEvenIfOthersAreOlder() {
    IntStream.range(0, 5)
        .forEach(n -> account.quota("other" + n).on(prod).set("UpdateFailed", "no"));
    var vision = account.quota("vision").on(prod);
    poll();
    account.policy("research").on(prod).set("UpdateFailed", "no");
    poll();
    vision.set("UpdateFailed", "no");
    poll();
    assertThat(texts("all")).last().asString().contains("other0", "And 3 more");
    assertThat(texts("vision"))
        .hasSize(2)
        .noneMatch(text -> text.contains("other") || text.contains(" more: "));
    assertThat(texts("vision").get(1).lines().filter(line -> line.startsWith("Still open")))
        .singleElement()
        .asString()
        .contains("research");
  }

  @Test
  void aDigestHasOnlyTheRowsThatMatchAndNoTotals() {
    FakePlan ours = account.plan("ours", "-9d", "9d");
    FakePlan theirs = account.plan("theirs", "-9d", "9d");
    ours.inUse = 1;
    theirs.inUse = 1;
    prod.group("gpu", 1, ours);
    lab.group("gpu", 1, theirs);
    account.quota("vision").on(prod).set("UpdateFailed", "no");
    account.quota("speech").on(prod).set("UpdateFailed", "no");
    account.quota("robots").on(lab).set("UpdateFailed", "no");
    poll();
    acknowledge(null);
    postDigest();
    poll();
    assertThat(texts("all"))
        .singleElement()
        .asString()
        .contains("2 decisions to make, 3 other open conditions, 3 alerts held back", "Total");
    assertThat(texts("vision"))
        .singleElement()
        .asString()
        .contains("1 decision to make, 1 other open condition, 1 alert held back", "Plan ours")
        .doesNotContain("theirs", "speech", "robots", "Total");
    assertThat(texts("lab"))
        .singleElement()
        .asString()
        .contains("Plan theirs", "robots")
        .doesNotContain("plan ours", "vision", "speech");
    assertThat(texts("member")).isEmpty();
  }

  @Test
  void aDigestThatWaitedIsDividedByTheMatchAtTheTimeOfSending() {
    account.quota("vision").on(prod).set("UpdateFailed", "no");
    account.quota("speech").on(prod).set("UpdateFailed", "no");
    routes.set(route("vision", "slack", "'mach':{}"));
    poll();
    postDigest();
    poll();
    routes.set(route("vision", "slack", "'match':{'team':['vision']}"));
    poll();
    assertThat(texts("vision"))
        .anyMatch(text -> text.contains("[DIGEST] HyperPod: 1 open condition"))
        .noneMatch(text -> text.contains("speech"));
  }

  @Test
  void aDigestTooLargeToDivideSaysThatLinesMayBeMissing() {
    routes.set(route("vision", "slack", "'match':{'team':['a0']}"));
    IntStream.range(0, 1500)
        .forEach(n -> account.quota("a" + n).on(prod).set("UpdateFailed", "no"));
    poll();
    postDigest();
    poll();
    assertThat(texts("vision"))
        .singleElement()
        .asString()
        .contains("some lines may be missing")
        .doesNotContain("No running reservation");
  }

  @Test
  void aBorrowersRouteHearsOfThePlanThatItRunsOnAndProgramsKeepOneAccount() {
    otherAccounts = true;
    var member = new FakeAccount(MEMBER);
    FakePlan plan = account.plan("llm", "-9d", "9d");
    member.resources.add(plan);
    member.cluster("train").group("gpu", 16, plan);
    for (String at : List.of("1m", "3d")) {
      time.set(FakeTime.at(at));
      poll();
      monitor(store, scope -> member).work(MEMBER, "run", deadline()).requireSuccess();
      poll();
    }
    assertThat(texts("member")).singleElement().asString().contains("reservation.expiring");
    Predicate<Message> countdown =
        message -> message.attributes().get("type").contains("reservation.expiring");
    assertThat(sns.on(Topic.MAIL))
        .filteredOn(countdown)
        .extracting(message -> message.attributes().get("account"))
        .containsExactly(List.of(HOME.account(), MEMBER.account()));
    assertThat(sns.on(Topic.EVENT))
        .filteredOn(countdown)
        .extracting(message -> message.attributes().get("account"))
        .containsExactly(List.of(HOME.account()), List.of(MEMBER.account()));
    postDigest();
    poll();
    assertThat(texts("member")).singleElement().asString().contains("plan llm");
  }

  @Test
  void aDigestPassesAFilterOfTypesOnlyByItsOwnRows() {
    routes.set(
        route("vision", "slack", "'match':{'team':['vision'],'type':['reservation.*']}"),
        route("lab", "slack", "'match':{'cluster':['lab'],'type':['reservation.*']}"));
    lab.group("gpu", 16, account.plan("theirs", "-9d", "6d"));
    account.quota("vision").on(prod).set("UpdateFailed", "no");
    poll();
    postDigest();
    poll();
    assertThat(texts("lab")).hasSize(1);
    assertThat(texts("vision")).isEmpty();
  }
}
