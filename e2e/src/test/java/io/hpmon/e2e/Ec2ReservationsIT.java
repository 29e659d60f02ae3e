package io.hpmon.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.route.Http.Reply;
import io.hpmon.testing.Loopback;
import io.hpmon.testing.Vendor;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** EC2's reservations through the packaged poll and hpmon.jar. */
class Ec2ReservationsIT {
  private static final Map<String, String> ON = Map.of("Ec2Reservations", "on");

  private static Loopback denyingEc2() throws IOException {
    var denial =
        new Reply(
            403,
            "<Response><Errors><Error><Code>UnauthorizedOperation</Code></Error></Errors></Response>",
            null);
    return new Loopback(exchange -> Vendor.send(exchange, denial));
  }

  private static String doctor(Deployment stack) throws Exception {
    return HpmonRun.run(
            HpmonRun.signedIn(Map.of()), "doctor", "--output", "json", "--stack", stack.name)
        .out();
  }

  @Test
  void aBlockIsInEveryViewAndDoctorNamesItsMalformedTag() throws Exception {
    try (var stack = new Deployment(ON)) {
      Instant now = Instant.now();
      stack.account =
          new AccountBuilder(Template.HOME)
              .capacityBlock(
                  "cr-1", "52,000", now.minus(Duration.ofDays(40)), now.plus(Duration.ofDays(2)))
              .account;
      stack.poll();
      for (String command : List.of("status", "history", "cost", "report", "calendar")) {
        assertThat(stack.hpmon(command)).as(command).contains("cr-1");
      }
      assertThat(doctor(stack)).contains("Capacity Block cr-1: Its tag hpmon:fee is '52,000'");
    }
  }

  @Test
  void aRoleThatMayNotReadEc2IsNotBlindAndDoctorSaysWhatToGrant() throws Exception {
    try (var stack = new Deployment(ON);
        var ec2 = denyingEc2()) {
      var environment = new HashMap<>(stack.endpoints());
      environment.put("AWS_ENDPOINT_URL_EC2", ec2.url().toString());
      try (var poll = new LambdaProcess(stack.template, "PollFunction", environment)) {
        poll.succeed(Deployment.event("poll"));
      }
      assertThat(doctor(stack))
          .contains(
              "Every watched account and Region can be read",
              "EC2 reservations are not watched. Grant ec2:DescribeCapacityReservations",
              "Grant ec2:DescribeSubnets");
    }
  }

  @Test
  void checkReadsEc2OnlyOnRequestAndThenSaysIfItCouldNot() throws Exception {
    try (var stack = new Deployment(Map.of());
        var ec2 = denyingEc2()) {
      Instant now = Instant.now();
      stack.account =
          new AccountBuilder(Template.HOME)
              .capacityBlock(
                  "cr-1", "1 USD", now.minus(Duration.ofDays(40)), now.plus(Duration.ofDays(2)))
              .account;
      Map<String, String> environment = HpmonRun.signedIn(stack.endpoints());
      assertThat(HpmonRun.run(environment, "check").ok()).doesNotContain("cr-1");
      assertThat(HpmonRun.run(environment, "check", "--parameter", "Ec2Reservations=on").code())
          .isEqualTo(1);
      environment.put("AWS_ENDPOINT_URL_EC2", ec2.url().toString());
      HpmonRun denied = HpmonRun.run(environment, "check", "--parameter", "Ec2Reservations=on");
      assertThat(denied.code()).isEqualTo(3);
      assertThat(denied.err()).contains("could not read DescribeCapacityReservations");
    }
  }
}
