package io.hpmon.testing;

import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.rules.capacity.CapacityReservation;
import java.time.Instant;

public final class FakeReservation extends Fake {
  public final Instant start;
  public Instant end;
  public int count = 8;
  public int inUse = 8;

  FakeReservation(Scope scope, String name, String start, String end) {
    super(scope, "sm-capacity-reservation", name, "Active");
    this.start = FakeTime.at(start);
    this.end = end == null ? null : FakeTime.at(end);
  }

  @Override
  public Resource view(boolean described) {
    return new CapacityReservation(arn, name, status, FakeBlock.P5, "usw2-az1", count, start, end);
  }
}
