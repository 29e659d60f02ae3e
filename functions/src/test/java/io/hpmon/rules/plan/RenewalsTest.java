package io.hpmon.rules.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Plan;
import io.hpmon.model.ScopeState;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RenewalsTest extends Harness {
  private List<Renewals.Next> successorsOf(String name) {
    ScopeState state = store.load(HOME);
    Plan plan =
        state.live(Plan.class).stream()
            .filter(one -> one.name().equals(name))
            .findFirst()
            .orElseThrow();
    return Renewals.successors(state, plan, time.now());
  }

  @Test
  void thePlanThatEndsFirstComesFirst() {
    account.plan("a", "-9d", "30d");
    account.plan("b", "-9d", "10d");
    account.plan("c", "-9d", "40d");
    account.plan("d", "-9d", "20d");
    poll();
    assertThat(Renewals.of(List.of(store.load(HOME)), time.now()))
        .extracting(row -> row.plan().name())
        .containsExactly("b", "d", "a", "c");
  }

  @Test
  void aPlanHasSuccessorsOnlyUntilItHasEnded() {
    account.plan("llm", "-9d", "10d");
    account.plan("next", "10d", "90d").inUse = 0;
    poll();
    assertThat(successorsOf("llm"))
        .containsExactly(new Renewals.Next("next", FakeTime.at("10d"), 16, Duration.ofMinutes(60)));
    time.set(FakeTime.at("11d"));
    assertThat(successorsOf("llm")).isEmpty();
  }
}
