package io.hpmon.simulation;

import io.hpmon.model.Alert;
import io.hpmon.poll.Monitor;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.poll.Store;
import io.hpmon.poll.table.Item;
import io.hpmon.poll.table.Table;
import io.hpmon.poll.table.TableStore;
import io.hpmon.testing.Intercepted;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Fails calls to AWS, and fails or crashes calls to the table before or after they take effect. */
public final class RandomFaults {
  private static final String TABLE_DOWN = "DynamoDB is down";
  private static final List<Cause> CAUSES = List.of(Cause.FAILED, Cause.THROTTLED, Cause.DENIED);

  /** The share of the calls to AWS that fail. Those to the table fail less often. */
  public double rate;

  private final Random random;

  public RandomFaults(Random random) {
    this.random = random;
  }

  public void awsCall(String operation) throws ReadException {
    if (random.nextDouble() < rate) {
      throw new ReadException(
          operation, CAUSES.get(random.nextInt(CAUSES.size())), "a simulated fault");
    }
  }

  /** A store on {@code table} that has these faults, and reports each alert that it stores. */
  public TableStore store(Table table, Consumer<Alert> stored) {
    return new TableStore(
        Intercepted.of(
            Table.class,
            table,
            (method, arguments, real) -> {
              maybeFail();
              Object reply = real.proceed();
              if (method.equals("transact") && reply == Store.Outcome.STORED) {
                for (Object write : (List<?>) arguments[0]) {
                  Item item = ((Table.Write) write).item();
                  if (item != null && item.sk().endsWith("#alert")) {
                    stored.accept((Alert) ((Item.Data) item.attributes().get("data")).value());
                  }
                }
              }
              maybeFail();
              return reply;
            }),
        Duration.ofDays(400));
  }

  /** Runs a poll, which may fail only by these faults. False if its process crashed. */
  public static boolean survives(Supplier<Monitor.Run> poll) {
    try {
      RuntimeException failure = poll.get().failure();
      if (failure != null && !TABLE_DOWN.equals(failure.getMessage())) {
        throw new AssertionError("the code under test threw " + failure, failure);
      }
      return true;
    } catch (Crash e) {
      return false;
    }
  }

  private void maybeFail() {
    if (random.nextDouble() < rate / 8) {
      if (random.nextBoolean()) {
        throw new Crash();
      }
      throw new IllegalStateException(TABLE_DOWN);
    }
  }
}
