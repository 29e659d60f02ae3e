package io.hpmon.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.Context;
import io.hpmon.delivery.Receipt;
import io.hpmon.poll.Monitor;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Intercepted;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LogTest {
  private final FakeTime time = new FakeTime();
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final Log log = new Log(new PrintStream(out, true, UTF_8), "monitor", time);

  private Integer age(Receipt receipt) {
    out.reset();
    Context context = Intercepted.of(Context.class, null, (method, arguments, real) -> "request");
    log.poll(new Monitor.Run(null, receipt, null), Map.of(), true, context);
    return Json.parse(out.toString(UTF_8)).integer("OldestUndeliveredSeconds");
  }

  @Test
  void theBacklogsAgeIsZeroOnlyWhenNothingIsKnownToWait() {
    assertThat(age(Receipt.NOTHING)).isZero();
    assertThat(age(Receipt.UNKNOWN)).isNull();
    assertThat(age(new Receipt(Map.of(), List.of(), time.now(), false))).isOne();
    assertThat(age(new Receipt(Map.of(), List.of(), time.now().minusSeconds(700), true)))
        .isEqualTo(700);
  }

  @Test
  void anUnexpectedExceptionIsOneLineWithItsStack() {
    log.caught("judging a plan", new NullPointerException("two\nlines"));
    assertThat(out.toString(UTF_8))
        .hasLineCount(1)
        .contains("failed while judging a plan", "NullPointerException", "LogTest");
  }
}
