package io.hpmon.rules.ec2;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.AlertType;
import io.hpmon.model.Scope;
import io.hpmon.model.Words;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.support.Document;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The end of an EC2 reservation, and its extensions. */
class Ec2CountdownTest extends Harness {
  private static final Duration WEEK = Duration.ofDays(7);

  @BeforeEach
  void turnOn() {
    environment.put("EC2_RESERVATIONS", "on");
  }

  @ParameterizedTest
  @CsvSource({"false,30", "true,60"})
  void aBlockCountsDownToItsReclaimTimeAndThenOnlyExpires(boolean ultraServer, int minutes) {
    var block = account.ec2("cr-1", "-9d", "6h");
    block.ultraServer = ultraServer;
    Instant reclaim = block.end.minusSeconds(60L * minutes);
    assertThat(poll()).containsExactly("capacity.expiring firing 24h");
    assertThat(details(AlertType.CAPACITY_EXPIRING))
        .containsEntry("reclaimTime", reclaim.toString());
    assertThat(open())
        .containsExactly("Capacity Block cr-1 loses its instances from " + Words.utc(reclaim));
    assertThat(raised.get(0).link()).contains("/ec2/home?region=us-west-2");
    pollAt(reclaim.minusSeconds(3600));
    assertThat(handled()).containsExactly("capacity.expiring firing page");
    assertThat(pollAt(reclaim)).containsExactly("capacity.expiring firing now");
    account.remove(block);
    assertThat(pollAt(block.end))
        .containsExactly("capacity.expired notice", "capacity.expiring resolved");
    assertThat(over(3, "20m")).isEmpty();
  }

  @Test
  void anOrdinaryReservationNeverPagesAndSaysThatItsInstancesGoOn() {
    account.ec2("cr-1", "-9d", "10m").ordinary();
    account.ec2("cr-2", "-9d", null).ordinary();
    poll();
    assertThat(handled()).containsExactly("capacity.expiring firing tell");
    assertThat(words(AlertType.CAPACITY_EXPIRING))
        .contains("Running instances keep running", "no longer guaranteed");
    assertThat(details(AlertType.CAPACITY_EXPIRING))
        .containsEntry("source", "ec2-reservation")
        .doesNotContainKey("reclaimTime");
    assertThat(account.lookups).doesNotContain(AwsOperation.DescribeCapacityBlockExtensionHistory);
  }

  @Test
  void theOwnerGetsOffersOfThreeLengthsAndWhoIsOnIt() {
    var block =
        account
            .ec2("cr-1", "-9d", "2d")
            .offering(28, "4")
            .offering(1, "1")
            .offering(7, "2")
            .offering(3, "9");
    block.instanceTags.addAll(
        List.of(
            Map.of("aws:eks:cluster-name", "ci", "aws:autoscaling:groupName", "nodes"),
            Map.of("aws:eks:cluster-name", "ci"),
            Map.of("parallelcluster:cluster-name", "hpc"),
            Map.of()));
    poll();
    var details = new Document(details(AlertType.CAPACITY_EXPIRING));
    assertThat(details.children("extensionOffers"))
        .extracting(offer -> offer.text("offeringId"))
        .containsExactly("cbe-1", "cbe-7", "cbe-28");
    assertThat(details.children("workloads"))
        .extracting(
            work -> work.text("kind") + " " + work.text("name") + " " + work.integer("instances"))
        .containsExactly("eks-cluster ci 2", "parallelcluster hpc 1", "auto-scaling-group nodes 1");
    assertThat(words(AlertType.CAPACITY_EXPIRING))
        .contains(
            "runs 4 instances on the reservation: EKS cluster ci has 2",
            "1 is in no cluster or group",
            "--capacity-block-extension-offering-id OFFERING_ID --capacity-reservation-id cr-1");
  }

  @Test
  void aBorrowerIsSentToTheOwnerAndSearchesNothing() {
    account.ec2("cr-1", "-9d", "2d").offering(7, "2").ownedBy("999988887777");
    poll();
    assertThat(words(AlertType.CAPACITY_EXPIRING))
        .contains("Ask its owner, account 999988887777")
        .doesNotContain("purchase-");
    assertThat(account.lookups)
        .doesNotContain(
            AwsOperation.DescribeCapacityBlockExtensionOfferings,
            AwsOperation.DescribeCapacityBlockExtensionHistory);
  }

  @Test
  void withoutItsLookupsTheAlertSaysWhatIsNotKnown() {
    account.ec2("cr-1", "-9d", "2d");
    account.fail("DescribeCapacityBlock.*|DescribeInstances", Cause.DENIED);
    poll();
    assertThat(words(AlertType.CAPACITY_EXPIRING))
        .contains(
            "Could not look up what runs on the reservation",
            "Could not look up extension offers",
            "only searches");
  }

  @Test
  void anExtensionJustBeforeAStageCancelsIt() {
    var block = account.ec2("cr-1", "-9d", "5h");
    poll();
    pollAt("209m");
    block.extend(WEEK.multipliedBy(2), "1", "payment-succeeded");
    assertThat(pollAt("210m"))
        .containsExactly("capacity.extended notice", "capacity.expiring resolved");
    assertThat(details(AlertType.CAPACITY_EXTENDED))
        .containsEntry("previousEndTime", FakeTime.at("5h").toString());
    assertThat(details(AlertType.CAPACITY_EXPIRING))
        .containsEntry("outcome", "extended")
        .containsEntry("reclaimTime", block.end.minusSeconds(1800).toString());
  }

  @Test
  void aPendingExtensionIsNamedAndItsFailurePagesWithinFiveMinutesAndEndsAcknowledgements() {
    triage = true;
    var block = account.ec2("cr-1", "-9d", "2d").offering(7, "2");
    block.extend(WEEK, "2", "payment-pending");
    poll();
    assertThat(details(AlertType.CAPACITY_EXPIRING))
        .containsKey("pendingExtension")
        .doesNotContainKey("extensionOffers");
    acknowledge(null);
    block.extend(WEEK, "2", "payment-failed");
    pollAfter("5m");
    assertThat(handled())
        .containsExactly(
            "capacity.extension-failed notice page", "capacity.expiring reminder tell");
    assertThat(over(4, "15m")).isEmpty();
  }

  @Test
  void aPaidExtensionCountsEvenWhileEc2ShowsTheOldEnd() {
    var block = account.ec2("cr-1", "-9d", "2h");
    poll();
    block.extend(WEEK.multipliedBy(2), "1", "payment-succeeded");
    block.end = FakeTime.at("2h");
    assertThat(over(30, "5m"))
        .containsExactly("capacity.extended notice", "capacity.expiring resolved");
  }

  @Test
  void aBlockThatNeverBecameActiveHasNoCountdown() {
    account.ec2("cr-1", "-1h", "2h").status = "scheduled";
    assertThat(over(8, "15m"))
        .containsExactly(
            "capacity.late firing", "capacity.expired notice", "capacity.late resolved");
    assertThat(words(AlertType.CAPACITY_EXPIRED))
        .contains("never became active")
        .doesNotContain("checkpoint");
  }

  @Test
  void anEndThatCouldNotBeReadIsNotStatedAsFact() {
    account.ec2("cr-1", "-9d", "2h");
    account.reservation("smcr-1", "-9d", "2h");
    poll();
    account.fail(".*CapacityReservations?", Cause.DENIED);
    pollAt("2h");
    assertThat(raised)
        .filteredOn(alert -> alert.finding().type() == AlertType.CAPACITY_EXPIRED)
        .hasSize(2)
        .allMatch(alert -> alert.finding().title().endsWith("has reached its last known end"));
  }

  @Test
  void aBorrowerLeavesTheCountdownToTheOwnerForAsLongAsThatIsPolled() {
    triage = true;
    otherAccounts = true;
    var owner = new FakeAccount(new Scope("999988887777", HOME.region()));
    account.resources.add(owner.ec2("cr-1", "-9d", "10170m").offering(7, "2"));
    for (int minute = 1; minute <= 60; minute++) {
      poll();
      assertThat(raised).noneMatch(alert -> alert.attention().told());
      raised = monitor(store, scope -> owner).work(owner.scope, "run", deadline()).poll().alerts();
    }
    assertThat(handled()).containsExactly("capacity.expiring firing tell");
    assertThat(words(AlertType.CAPACITY_EXPIRING)).contains("purchase-capacity-block-extension");
    assertThat(over(10, "1m")).containsExactly("capacity.expiring reminder 7d");
  }

  @Test
  void aFailureThatWasInTheFirstHistoryIsNotNews() {
    account.ec2("cr-1", "-9d", "20d").extend(WEEK, "2", "payment-failed");
    assertThat(over(3, "15m")).isEmpty();
  }

  @Test
  void aSharedBlockIsToldOnceAndCountedOnceAtItsOwnersPrice() {
    triage = true;
    otherAccounts = true;
    var block = account.ec2("cr-1", "-100h", "100h");
    block.feeTag = "16000 USD";
    var borrower = new FakeAccount(new Scope("999988887777", HOME.region()));
    borrower.ec2("cr-1", "-100h", "100h").ownedBy(HOME.account());
    pollAt("0");
    assertThat(handled()).containsExactly("capacity.expiring firing tell");
    raised =
        monitor(store, scope -> borrower).work(borrower.scope, "run", deadline()).poll().alerts();
    assertThat(handled()).containsExactly("capacity.expiring firing digest TOLD_ELSEWHERE");
    pollAt("1h");
    assertThat(
            store
                .ledger(
                    List.of(store.load(borrower.scope), store.load(HOME)), time.now(), pages -> {})
                .lines(FakeTime.START, time.now()))
        .singleElement()
        .extracting(line -> line.charge().cost())
        .isEqualTo(new BigDecimal("80.00"));
  }
}
