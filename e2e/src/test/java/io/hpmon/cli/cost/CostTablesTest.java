package io.hpmon.cli.cost;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.view.Table;
import io.hpmon.cost.Ledger;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class CostTablesTest {
  @Test
  void hoursThatAreAllUnknownAreNotShownAsNothingIdle() {
    var stack = new Harness();
    stack.account.plan("llm", "-9d", "9d");
    stack.poll();
    List<Ledger.Line> lines =
        Ledger.of(List.of(), List.of(stack.store.load(Harness.HOME)), stack.time.now())
            .lines(FakeTime.at("-9d"), FakeTime.START);
    Table table = new CostTables(lines, false).plans("Cost");
    assertThat(table.rows().get(0))
        .filteredOn(cell -> cell.text().equals("unknown"))
        .extracting(cell -> ((BigDecimal) cell.value()).signum())
        .containsExactly(0, 0, 0);
  }
}
