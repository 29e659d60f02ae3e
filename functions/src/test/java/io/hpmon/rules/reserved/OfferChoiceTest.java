package io.hpmon.rules.reserved;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.AlertType;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.poll.ReadException;
import io.hpmon.support.Json;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.Harness;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The plan has 16 instances at 45 an hour, and ends in 3 days. It is offered 1, 7 and 28 more at
 * 49.
 */
class OfferChoiceTest extends Harness {
  private final FakePlan plan = account.plan("llm", "-7d", "3d");

  @BeforeEach
  void makeOffers() {
    plan.fee = String.valueOf(16 * 240 * 45);
    List.of(1, 7, 28).forEach(days -> plan.offering(days, String.valueOf(16 * 24 * days * 49)));
  }

  @ParameterizedTest
  @CsvSource({
    // When the later plan starts, its instance type and status, and the id in the command.
    "3d,ml.p5.48xlarge,Scheduled,OFFERING_ID",
    "4d,ml.p5.48xlarge,Scheduled,tpeo-1",
    "10d,ml.p5.48xlarge,Scheduled,tpeo-7",
    "11d,ml.p5.48xlarge,Scheduled,tpeo-28",
    "32d,ml.p5.48xlarge,Scheduled,OFFERING_ID",
    "10d,ml.p5en.48xlarge,Scheduled,OFFERING_ID",
    "10d,ml.p5.48xlarge,Failed,OFFERING_ID"
  })
  void ofSeveralOffersOnlyTheShortestThatLastsUntilALaterPlanIsNamed(
      String start, String type, String status, String id) {
    account.plan("next", start, "90d").all(status).first().type = type;
    poll();
    assertThat(words(AlertType.RESERVATION_EXPIRING).lines())
        .anyMatch(line -> line.endsWith("-offering-id " + id));
  }

  @Test
  void eachOfferHasItsRateBesideThePresentOne() {
    poll();
    assertThat(words(AlertType.RESERVATION_EXPIRING).lines())
        .filteredOn(line -> line.contains("49.00 per instance-hour compared with 45.00 now"))
        .hasSize(3);
    assertThat(Json.write(details(AlertType.RESERVATION_EXPIRING)))
        .contains("\"hourlyRate\":49.00");
  }

  @Test
  void aPresentRateInAnotherCurrencyNamesItAndOneThatIsUnknownIsLeftOut() {
    plan.currency = "EUR";
    account.plan("bare", "-7d", "3d").offering(1, "384").fee = null;
    poll();
    assertThat(raised)
        .map(alert -> alert.finding().summary())
        .anyMatch(text -> text.contains("compared with 45.00 EUR now"))
        .anyMatch(
            text ->
                text.contains("384.00 USD, or 1.00 per instance-hour")
                    && !text.contains("compared with"));
  }

  @Test
  void theOnlyOfferOfASearchThatPartlyFailedIsNotNamedInTheCommand() {
    plan.offersNeedADuration = true;
    account.hooks.add(
        operation -> {
          if (operation.startsWith("Search")
              && asked(AwsOperation.SearchTrainingPlanOfferings) > 2) {
            throw new ReadException(operation, ReadException.Cause.FAILED, "down");
          }
        });
    poll();
    assertThat(words(AlertType.RESERVATION_EXPIRING))
        .contains("(tpeo-1)", "-offering-id OFFERING_ID")
        .doesNotContain("tpeo-7");
  }
}
