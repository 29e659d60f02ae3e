package io.hpmon.rules.ec2;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.read.AwsOperation;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How often EC2 is read, and what happens when a read is out of date or fails. */
class Ec2ReadingTest extends Harness {
  @BeforeEach
  void turnOn() {
    environment.put("EC2_RESERVATIONS", "on");
  }

  /** It does not count the first two polls, because their alerts cause extra reads. */
  private long readsInAnHour() {
    over(2, "1m");
    account.lookups.clear();
    over(60, "1m");
    return asked(AwsOperation.DescribeCapacityReservations);
  }

  @ParameterizedTest
  @CsvSource({
    "running,-9d,20d,active,false,4",
    "far from its start,9d,20d,scheduled,false,4",
    "ended,-9d,-1d,expired,false,4",
    "an ordinary one in its countdown,-9d,2d,active,true,4",
    "a block in its countdown,-9d,2d,active,false,12",
    "late,-1h,20d,scheduled,false,12"
  })
  void itIsReadEveryFiveMinutesOnlyWhileMinutesMatter(
      String situation, String start, String end, String status, boolean ordinary, int reads) {
    var reservation = account.ec2("cr-1", start, end);
    reservation.status = status;
    if (ordinary) {
      reservation.ordinary();
    }
    assertThat(readsInAnHour()).as(situation).isEqualTo(reads);
  }

  @Test
  void aPendingPaymentIsReadEveryFiveMinutes() {
    account.ec2("cr-1", "-9d", "20d").extend(Duration.ofDays(7), "2", "payment-pending");
    assertThat(readsInAnHour()).isEqualTo(12);
  }

  @Test
  void anExtensionInTheLastMinuteIsNoExpiryThoughTheListingLags() {
    var reservation = account.ec2("cr-1", "-9d", "2h").ordinary();
    poll();
    pollAt("119m");
    account.lagging = account.listing();
    reservation.end = FakeTime.at("20d");
    assertThat(pollAt("120m"))
        .containsExactly("capacity.extended notice", "capacity.expiring resolved");
    assertThat(over(3, "15m")).isEmpty();
  }

  @Test
  void aListingAloneIsEnoughToReportACancellation() {
    var reservation = account.ec2("cr-1", "-9d", "20d").ordinary();
    poll();
    reservation.status = "cancelled";
    reservation.describeFails = Cause.FAILED;
    assertThat(pollAfter("15m")).containsExactly("capacity.expired notice");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void idlenessOutlastsAFailedReadAndAnUnknownState(boolean readFails) {
    var block = account.ec2("cr-1", "-9d", "20d");
    block.inUse = 0;
    assertThat(over(4, "1h")).containsExactly("capacity.idle firing");
    if (readFails) {
      account.fail("DescribeCapacityReservations", Cause.FAILED);
    } else {
      block.status = "warming";
    }
    assertThat(over(3, "15m")).noneMatch(alert -> alert.startsWith("capacity."));
  }

  @Test
  void anUnlistedReservationHasNotEndedWhileItsOwnReadIsDenied() {
    var block = account.ec2("cr-1", "-9d", "20d");
    poll();
    block.listed = false;
    block.describeFails = Cause.DENIED;
    assertThat(over(3, "15m")).isEmpty();
  }
}
