package io.hpmon.rules.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Plan;
import io.hpmon.model.Resource;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.Harness;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks how the List and Describe replies for a plan are merged. */
class PlanKindTest {
  private final FakePlan plan = new FakeAccount(Harness.HOME).plan("llm", "-9d", "9d");

  private Plan describedAfter(Runnable change) {
    var listed = (Plan) plan.view(false);
    change.run();
    return new PlanKind().described(listed, null, (Plan) plan.view(true));
  }

  @Test
  void whatDescribeLeavesOutIsTakenFromTheListing() {
    plan.message = "Paid.";
    Resource whole = plan.view(true);
    assertThat(
            describedAfter(
                () -> {
                  plan.message = null;
                  plan.fee = null;
                  plan.targets = List.of();
                  plan.blocks.clear();
                }))
        .isEqualTo(whole);
  }

  @Test
  void theListingsMessageIsDroppedWhenDescribeHasAnotherStatus() {
    plan.message = "Awaiting payment.";
    assertThat(describedAfter(() -> plan.all("Failed").message = null).statusMessage()).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "listed,,,listed",
    "listed,described,,described",
    "listed,,-9d,",
    "listed,,1d,listed",
    ",described,-9d,"
  })
  void aBlockTakesTheListingsArnOnlyWhenTheMatchIsUnambiguous(
      String listed, String described, String siblingStarts, String arn) {
    plan.first().arn = listed;
    if (siblingStarts != null) {
      plan.add(siblingStarts, "9d").arn = listed == null ? null : "sibling";
    }
    assertThat(describedAfter(() -> plan.first().arn = described).blocks().get(0).arn())
        .isEqualTo(arn);
  }
}
