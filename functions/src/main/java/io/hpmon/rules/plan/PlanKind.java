package io.hpmon.rules.plan;

import io.hpmon.Internal;
import io.hpmon.model.Block;
import io.hpmon.model.Memory;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Plan;
import io.hpmon.model.Resource;
import io.hpmon.model.Tracked;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.read.PollWindow;
import io.hpmon.review.DescribeReason;
import io.hpmon.review.Ending;
import io.hpmon.review.ListedKind;
import io.hpmon.review.Review;
import io.hpmon.rules.reserved.Metering;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Training plans. */
@Internal
public final class PlanKind implements ListedKind<Plan> {
  @Override
  public Class<Plan> type() {
    return Plan.class;
  }

  @Override
  public String storedAs() {
    return "plan";
  }

  @Override
  public Plan merge(Plan listed, @Nullable Plan stored) {
    return ImpliedBlocks.add(listed.withPurchase(stored == null ? null : stored.purchase()), stored)
        .with(stored == null ? listed.health() : stored.health());
  }

  @Override
  public boolean disagrees(Plan known, Plan stored) {
    return !Objects.equals(known.status(), stored.status())
        || !known.facts().equals(stored.facts());
  }

  /** Nothing comes after a failure, so a listing that shows a new one is not an old listing. */
  @Override
  public boolean trustWithoutDescribe(Plan known, Plan stored, Memory memory, Instant now) {
    return !stored.has("Failed")
        && (known.has("Failed") || failedBlocks(known) > failedBlocks(stored));
  }

  @Override
  public DescribeReason describeReason(
      Plan known, @Nullable Plan stored, Memory memory, Instant now) {
    return known.active(now) ? DescribeReason.REFRESH : DescribeReason.NONE;
  }

  /** Describe's word, with what it leaves out from the listing. */
  @Override
  public Plan described(Plan known, @Nullable Plan stored, Plan described) {
    var plan =
        new Plan(
            known.arn(),
            known.name(),
            either(described.status(), known.status()),
            Objects.equals(described.status(), known.status())
                ? either(described.statusMessage(), known.statusMessage())
                : described.statusMessage(),
            either(described.start(), known.start()),
            either(described.end(), known.end()),
            either(described.upfrontFee(), known.upfrontFee()),
            either(described.currency(), known.currency()),
            either(described.instancesInUse(), known.instancesInUse()),
            described.targets().isEmpty() ? known.targets() : described.targets(),
            described.blocks().stream().map(block -> named(block, known)).toList(),
            described.health(),
            either(described.instanceCount(), known.instanceCount()),
            null,
            known.purchase());
    boolean lacksBlocks =
        described.blocks().isEmpty()
            && !known.blocks().stream().allMatch(ImpliedBlocks::standsForPlan);
    return ImpliedBlocks.add(lacksBlocks ? plan.with(known.blocks(), null) : plan, stored);
  }

  @Override
  public Optional<Function<Lookup.Source, Resource>> lookUp(
      Plan seen, @Nullable Tracked before, PollWindow window) {
    return PurchaseHistory.historyDue(seen, before, window)
        ? Optional.of(
            lookups ->
                PurchaseHistory.withHistory(
                    seen,
                    before == null ? null : (Plan) before.resource(),
                    lookups.ask(Lookup.history(seen))))
        : Optional.empty();
  }

  @Override
  public boolean finished(Plan stored, Instant now) {
    return !stored.hasTimeLeft(now);
  }

  /** A plan that is no longer shared with us is denied, not unknown. */
  @Override
  public boolean deniedMeansGone() {
    return true;
  }

  @Override
  public void review(Review review, Plan plan) {
    Metering.apply(review, plan);
    new PlanRules(review, plan).apply();
  }

  @Override
  public Ending ending(Review review, Plan plan, OpenCondition open) {
    return new PlanEndings(review, plan, open).ending();
  }

  /**
   * A block goes by the ARN that the listing gives it, or by none, so that its keys stay the same.
   */
  private static Block named(Block block, Plan listed) {
    List<Block> inItsPlace =
        listed.blocks().stream()
            .filter(
                its ->
                    Objects.equals(its.start(), block.start())
                        && Objects.equals(its.instanceType(), block.instanceType())
                        && Objects.equals(its.availabilityZone(), block.availabilityZone()))
            .toList();
    boolean rename =
        !inItsPlace.isEmpty()
            && (block.arn() == null
                ? inItsPlace.size() == 1
                : inItsPlace.stream().allMatch(its -> its.arn() == null));
    return rename ? block.with(inItsPlace.get(0).arn(), block.start(), block.end()) : block;
  }

  private static long failedBlocks(Plan plan) {
    return plan.blocks().stream().filter(block -> block.has("Failed")).count();
  }

  private static <T> @Nullable T either(@Nullable T first, @Nullable T second) {
    return first != null ? first : second;
  }
}
