package io.hpmon.testing;

import io.hpmon.model.Plan;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.model.money.Extension;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

public final class FakePlan extends Fake {
  public final List<FakeBlock> blocks = new ArrayList<>();
  public List<String> targets = List.of("hyperpod-cluster");
  public String message;
  public String fee = "300000.00";
  public String currency = "USD";
  public Integer inUse = 16;
  public int unhealthy;
  public Integer spare;
  public final List<Extension> history = new ArrayList<>();
  public final List<Extension> offers = new ArrayList<>();
  public boolean offersNeedADuration;
  public final List<String> workloads = new ArrayList<>();
  public Integer count;
  public Instant start;
  public Instant end;

  FakePlan(Scope scope, String name) {
    super(scope, "training-plan", name, "Active");
  }

  /** Adds a block, with the status that it would have at the start of the test. */
  public FakeBlock add(String from, String to) {
    var block = new FakeBlock();
    block.arn = arn.replace("training-plan", "reserved-capacity") + "-" + (blocks.size() + 1);
    block.start = FakeTime.at(from);
    block.end = FakeTime.at(to);
    block.status =
        block.start.isAfter(FakeTime.START)
            ? "Scheduled"
            : block.end.isAfter(FakeTime.START) ? "Active" : "Expired";
    blocks.add(block);
    status = blocks.get(0).status;
    return block;
  }

  public FakeBlock first() {
    return blocks.get(0);
  }

  /** Gives the plan and all its blocks this status. */
  public FakePlan all(String status) {
    this.status = status;
    blocks.forEach(block -> block.status = status);
    return this;
  }

  /** Adds an offer to extend the plan by so many days. */
  public FakePlan offering(int days, String price) {
    Instant from = blocks.get(blocks.size() - 1).end;
    offers.add(
        new Extension("tpeo-" + days, from, from.plus(Duration.ofDays(days)), null, price, "USD"));
    return this;
  }

  /**
   * Adds an extension to the plan's history, replacing any that has the same end. If the extension
   * is paid, the last block's end moves too.
   */
  public Extension extend(int days, String price, String status) {
    FakeBlock last = blocks.get(blocks.size() - 1);
    Instant to = last.end.plus(Duration.ofDays(days));
    var extension = new Extension("to-" + to, last.end, to, status, price, "USD");
    history.removeIf(earlier -> earlier.end().equals(to));
    history.add(extension);
    last.end = extension.paid() ? to : last.end;
    return extension;
  }

  public FakePlan forJobs() {
    targets = List.of("training-job");
    return this;
  }

  /** Makes it a plan that another account owns and shares with this one. */
  public FakePlan shared() {
    arn = arn.replace("111122223333", "999988887777");
    return this;
  }

  @Override
  public Resource view(boolean described) {
    return new Plan(
        arn,
        name,
        status,
        message,
        start,
        end,
        fee,
        currency,
        inUse,
        targets,
        blocks.stream().map(FakeBlock::view).toList(),
        described ? new Plan.Health(unhealthy, spare) : null,
        count,
        null,
        null);
  }
}
