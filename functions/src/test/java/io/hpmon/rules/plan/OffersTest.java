package io.hpmon.rules.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.AlertType;
import io.hpmon.model.money.Extension;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.poll.read.ScopeClient;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checks the lookups that help someone decide about an expiry: offers to extend the plan, and the
 * workloads on it.
 */
class OffersTest extends Harness {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void offersShowTheirIdsOnlyWhenThereAreSeveral(boolean several) {
    var plan = account.plan("llm", "-9d", "2d").offering(7, "1");
    if (several) {
      plan.offering(14, "2");
    }
    poll();
    assertThat(words(AlertType.RESERVATION_EXPIRING).contains("(tpeo-7)")).isEqualTo(several);
    assertThat(words(AlertType.RESERVATION_EXPIRING).contains("OFFERING_ID")).isEqualTo(several);
  }

  @Test
  void aPaymentThatIsPendingForAnEarlierEndHidesNoOffer() {
    var plan = account.plan("llm", "-9d", "2d").offering(7, "1");
    plan.history.add(
        new Extension("old", FakeTime.at("1d"), FakeTime.at("2d"), "Pending", "1", "USD"));
    poll();
    assertThat(details(AlertType.RESERVATION_EXPIRING))
        .containsKey("extensionOffers")
        .doesNotContainKey("pendingExtension");
  }

  @ParameterizedTest
  @CsvSource({"training-job,training-job", "endpoint,endpoint", "studio-apps,studio-app"})
  void anExpiryAlertListsOffersAndWorkloadsAndItsResolutionListsNeither(
      String target, String kind) {
    var plan = account.plan("llm", "-9d", "2d").offering(14, "100800.00");
    plan.targets = List.of(target);
    plan.workloads.add("ours");
    account.plan("other", "-9d", "90d").workloads.add("theirs");
    poll();
    assertThat(details(AlertType.RESERVATION_EXPIRING))
        .containsEntry("workloads", List.of(Map.of("kind", kind, "name", "ours")))
        .containsKey("extensionOffers");
    assertThat(words(AlertType.RESERVATION_EXPIRING))
        .contains(
            "spends 100,800.00 USD and cannot be undone",
            "--training-plan-extension-offering-id tpeo-14");
    plan.extend(14, "100800.00", "Scheduled");
    poll();
    assertThat(details(AlertType.RESERVATION_EXPIRING))
        .doesNotContainKeys("workloads", "extensionOffers");
  }

  @Test
  void ofManyOffersTheTextHasTheShortestAndTheLongest() {
    var plan = account.plan("llm", "-9d", "2d");
    IntStream.rangeClosed(1, 14).forEach(days -> plan.offering(days, "1"));
    poll();
    assertThat(words(AlertType.RESERVATION_EXPIRING))
        .contains("  1 day more", "  14 days more", "And 8 more");
  }

  @Test
  void lookupsThatHangHoldAnAlertForFiveSecondsInAll() {
    account.plan("llm", "-9d", "2d").forJobs();
    ScopeClient hanging =
        Intercepted.of(
            ScopeClient.class,
            account,
            (method, arguments, real) -> {
              if (method.equals("lookUp")) {
                time.sleep((Duration) arguments[1]);
                throw new ReadException("lookup", Cause.FAILED, "timed out");
              }
              return real.proceed();
            });
    raised = lead(monitor(store, scope -> hanging)).poll().alerts();
    assertThat(sns.accepted.get(0).at()).isLessThanOrEqualTo(Duration.ofSeconds(5));
    assertThat(words(AlertType.RESERVATION_EXPIRING))
        .contains(
            "Could not look up extension offers",
            "Could not look up which training jobs run on the plan",
            "search-training-plan-offerings");
  }

  @Test
  void offersThatComeOnlyWithADurationAreFoundAndNoneIsListedTwice() {
    var plan =
        account
            .plan("llm", "-9d", "4d")
            .offering(28, "28")
            .offering(1, "1")
            .offering(7, "7")
            .offering(3, "3");
    plan.offersNeedADuration = true;
    poll();
    assertThat(offeredHours()).containsExactly(24, 168, 672);
    plan.offersNeedADuration = false;
    pollAt("2d");
    assertThat(offeredHours()).containsExactly(24, 72, 168, 672);
  }

  @ParameterizedTest
  @CsvSource({
    "true,'There may be more offers, which could not'",
    "false,Could not look up extension offers"
  })
  void aSearchThatFailsIsNeverWordedAsNoOffer(boolean firstFindsOne, String words) {
    var plan = account.plan("llm", "-9d", "2d").offering(7, "7");
    plan.offersNeedADuration = !firstFindsOne;
    account.hooks.add(
        operation -> {
          if (asked(AwsOperation.SearchTrainingPlanOfferings) > 1) {
            throw new ReadException(operation, Cause.THROTTLED, "slow down");
          }
        });
    poll();
    assertThat(words(AlertType.RESERVATION_EXPIRING))
        .contains(words)
        .doesNotContain("offers no extension");
  }

  private List<Object> offeredHours() {
    return ((List<?>) details(AlertType.RESERVATION_EXPIRING).get("extensionOffers"))
        .stream().<Object>map(offer -> ((Map<?, ?>) offer).get("hours")).toList();
  }
}
