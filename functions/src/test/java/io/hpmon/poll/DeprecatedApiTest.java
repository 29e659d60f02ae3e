package io.hpmon.poll;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.Courier;
import io.hpmon.delivery.Lane;
import io.hpmon.delivery.Topic;
import io.hpmon.lambda.Settings;
import io.hpmon.model.Holding;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.Thresholds;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.rules.TestAlert;
import io.hpmon.support.Tasks;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Intercepted;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What a program written against an earlier release still gets from the deprecated members. */
@SuppressWarnings("deprecation")
class DeprecatedApiTest extends Harness {
  /** Another program's store, which implements only the released interface. */
  private final Store foreign =
      Intercepted.of(Store.class, store, (method, arguments, real) -> real.proceed());

  private final Thresholds thresholds = new Settings(Map.of()).thresholds();

  private Monitor monitorOn(SageMaker sageMaker) {
    return new Monitor(
        new Poll(foreign, scope -> sageMaker, thresholds, false, time, Tasks.SERIAL),
        new Courier(foreign, sns, false, ZoneOffset.UTC, time));
  }

  @Test
  void aPollKeepsItsStateInAnotherProgramsStore() {
    account.quota("vision").set("CreateFailed", "no");
    lead(monitorOn(account)).requireSuccess();
    lead(monitorOn(account)).requireSuccess();
    assertThat(open()).containsExactly("Quota vision failed to create");
    assertThat(mailed()).hasSize(1);
  }

  @Test
  void lookupsAreMadeOnlyThroughAClientThatHasThem() {
    account.plan("llm", "-9d", "100m");
    lead(monitorOn(
            Intercepted.of(SageMaker.class, account, (method, arguments, real) -> real.proceed())))
        .requireSuccess();
    assertThat(mailed()).hasSize(1);
    assertThat(account.lookups).doesNotContain(AwsOperation.SearchTrainingPlanOfferings);
    time.sleep(Duration.ofMinutes(30));
    lead(monitorOn(account)).requireSuccess();
    assertThat(account.lookups).contains(AwsOperation.SearchTrainingPlanOfferings);
  }

  @Test
  void aNoticeGoesToAnotherProgramsStore() {
    assertThat(
            new Notices(foreign, false, time)
                .post(TestAlert.of(HOME, Severity.WARNING, "ana", time.now())))
        .isTrue();
    assertThat(store.waiting(Lane.alerts(Topic.MAIL), null, 9)).hasSize(1);
  }

  @Test
  void aFleetRetiresScopesInAnotherProgramsStore() {
    var member = new FakeAccount(new Scope("999988887777", "us-west-2"));
    monitorOn(member).work(member.scope, "run", deadline()).requireSuccess();
    new Fleet(new Roster(HOME, Set.of(), Set.of(), false, Set.of()), foreign, null, null)
        .dispatch(deadline());
    assertThat(store.head(member.scope).retired()).isTrue();
  }

  @Test
  void holdingsPresentAReservationAsAPlanThatIsNotReclaimedEarly() {
    account.reservation("ending", "-1d", "3d");
    account.reservation("open", "-1d", null);
    poll();
    List<Holding> holdings = Holding.in(List.of(store.load(HOME)));
    assertThat(holdings)
        .extracting(holding -> holding.plan().name())
        .containsExactly("ending", "open");
    assertThat(holdings).extracting(Holding::closes).containsExactly(true, false);
    Holding ending = holdings.get(0);
    assertThat(ending.reclaimTime()).isEqualTo(FakeTime.at("3d"));
    assertThat(ending.plan().extendBy(ending.block())).isEmpty();
  }
}
