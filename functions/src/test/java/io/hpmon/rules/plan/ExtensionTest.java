package io.hpmon.rules.plan;

import static io.hpmon.testing.Harness.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.AlertType;
import io.hpmon.model.Plan;
import io.hpmon.model.money.Extension;
import io.hpmon.model.money.Purchase;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks how the monitor reads a plan's extension history, and which alerts follow from it. */
class ExtensionTest extends Harness {
  private Purchase purchase() {
    return store.load(HOME).live(Plan.class).get(0).purchase();
  }

  @ParameterizedTest
  @CsvSource({
    "Scheduled,Failed,Failed",
    "Scheduled,Pending,Scheduled",
    "Failed,Scheduled,Failed",
    "Scheduled,,Scheduled",
    "Pending,,"
  })
  void aPaidOrFailedExtensionCanOnlyChangeToFailed(String before, String after, String kept) {
    var plan = account.plan("llm", "-9d", "20d");
    Function<String, Extension> attempt =
        status -> new Extension("a", FakeTime.at("20d"), FakeTime.at("27d"), status, "1", "USD");
    plan.history.add(attempt.apply(before));
    poll();
    plan.history.clear();
    Stream.ofNullable(after).map(attempt).forEach(plan.history::add);
    pollAfter("1h");
    assertThat(purchase().extensions())
        .extracting(Extension::status)
        .isEqualTo(Stream.ofNullable(kept).toList());
  }

  @ParameterizedTest
  @CsvSource({"failed,2", "earlier,2", "unlisted,1", "paid,1"})
  void aNewFeeIsACorrectionUnlessThePlanHasBeenExtendedSince(String extension, String fee) {
    var plan = account.plan("llm", "-9d", "20d");
    plan.fee = "1";
    if (extension.equals("earlier")) {
      plan.extend(7, "5", "Scheduled");
    }
    poll();
    plan.fee = "2";
    switch (extension) {
      case "failed" -> plan.extend(7, "5", "Failed");
      case "paid" -> plan.extend(7, "5", "Scheduled");
      case "unlisted" -> plan.first().end = FakeTime.at("27d");
      default -> {}
    }
    poll();
    assertThat(purchase().fee()).isEqualTo(fee);
  }

  @ParameterizedTest
  @CsvSource({"90d,true,4", "1h,true,0", "90d,false,0"})
  void aPendingPaymentIsCheckedUntilADayAfterTheEndAndIdlenessCausesNoLookup(
      String end, boolean pending, int looks) {
    var plan = account.plan("llm", "-9d", end);
    plan.inUse = 0;
    if (pending) {
      plan.extend(7, "5", "Pending");
    }
    poll();
    pollAt("2d");
    account.lookups.clear();
    over(20, "1m");
    assertThat(asked(AwsOperation.DescribeTrainingPlanExtensionHistory)).isEqualTo(looks);
  }

  @Test
  void aPendingExtensionThatFailsPagesOnceWhateverALaggingHistorySays() {
    var plan = account.plan("llm", "-9d", "2d").offering(7, "1");
    plan.extend(14, "100", "Pending");
    poll();
    assertThat(details(AlertType.RESERVATION_EXPIRING))
        .containsKey("pendingExtension")
        .doesNotContainKey("extensionOffers");
    assertThat(words(AlertType.RESERVATION_EXPIRING)).doesNotContain("extend-training-plan");
    plan.extend(14, "100", "Failed");
    assertThat(pollAfter("5m")).containsExactly("plan.extension-failed notice");
    assertThat(handled()).containsExactly("plan.extension-failed notice page");
    for (String status : List.of("Pending", "Failed")) {
      plan.extend(14, "100", status);
      assertThat(pollAfter("5m")).isEmpty();
    }
    assertThat(asked(AwsOperation.SearchTrainingPlanOfferings)).isZero();
  }

  @Test
  void aFailedExtensionThatIsOldOrAlreadyReplacedRaisesNoAlert() {
    var plan = account.plan("llm", "-9d", "20d");
    plan.extend(1, "100", "Failed");
    assertThat(poll()).isEmpty();
    plan.extend(2, "100", "Failed");
    plan.extend(3, "100", "Scheduled");
    assertThat(poll()).containsExactly("reservation.extended notice");
  }

  @ParameterizedTest
  @CsvSource({
    "true,Failed,plan.extension-failed notice",
    "false,Failed,plan.extension-failed notice",
    "true,Scheduled,reservation.extended notice",
    "false,Scheduled,reservation.extended notice"
  })
  void anEndThatOnlyThePlanShowsCountsOnceItIsPaidFor(boolean blocks, String status, String alert) {
    var plan = account.plan("llm", "-9d", "2d");
    plan.start = plan.first().start;
    plan.end = plan.first().end;
    plan.blocks.removeIf(block -> !blocks);
    poll();
    plan.end = FakeTime.at("16d");
    plan.history.add(new Extension("a", FakeTime.at("2d"), plan.end, "Pending", "1", "USD"));
    assertThat(over(3, "5m")).isEmpty();
    plan.history.set(0, new Extension("a", FakeTime.at("2d"), plan.end, status, "1", "USD"));
    assertThat(over(3, "5m")).filteredOn(line -> line.endsWith("notice")).containsExactly(alert);
    assertThat(store.load(HOME).openConditions()).hasSize(status.equals("Failed") ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource({"90d,0", "50d,2", "2d,24"})
  void theHistoryIsReadMoreOftenAsTheEndGetsNearer(String end, int inTwoHours) {
    account.plan("llm", "-9d", end);
    account.plan("over", "-9d", "-1d");
    poll();
    over(120, "1m");
    assertThat(asked(AwsOperation.DescribeTrainingPlanExtensionHistory)).isEqualTo(1 + inTwoHours);
    assertThat(asked(AwsOperation.SearchTrainingPlanOfferings)).isEqualTo(end.equals("2d") ? 4 : 0);
  }

  @ParameterizedTest
  @CsvSource({"FAILED,true", "DENIED,false"})
  void aHistoryThatCouldNotBeReadIsAskedForAgainUnlessItWasDenied(Cause cause, boolean again) {
    account.plan("llm", "-9d", "90d");
    account.fail(".*History", cause);
    poll();
    account.heal();
    account.lookups.clear();
    assertThat(over(20, "1m")).isEmpty();
    assertThat(asked(AwsOperation.DescribeTrainingPlanExtensionHistory)).isEqualTo(again ? 1 : 0);
    assertThat(store.lookups()).hasSize(again ? 0 : 1);
  }
}
