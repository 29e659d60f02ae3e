package io.hpmon.model;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.model.money.Extension;
import io.hpmon.model.money.Purchase;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.reserved.ReservedTimes;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Capacity that is held for a time, whether it is used or not. Countdowns, idleness, the ledger and
 * the views take this, so they work for every kind that implements it.
 */
@Internal
public non-sealed interface Reserved extends Resource {
  /** What to call it in a sentence, as in "plan llm". */
  String named();

  List<Block> blocks();

  /** Null if AWS does not say. */
  @Nullable Integer instancesInUse();

  /** How many of the instances that are not in use are an UltraServer's spares. */
  default int spareInstances(Instant now) {
    return 0;
  }

  /** How many instances it holds at which times, and at what price. */
  BillingTerms terms();

  /** Whether its instances are paid for in advance. */
  boolean prepaid();

  /** True if AWS terminates the instances at the end. Otherwise they only stop being reserved. */
  boolean terminatesInstances();

  /** When the instances of a block that ends at {@code end} start to be lost. */
  Instant reclaimTime(Block block, Instant end);

  boolean hasTimeLeft(Instant now);

  /** The latest end that it or any of its blocks has. */
  Optional<Instant> lastEnd();

  /** The blocks that hold instances at this moment. */
  List<Block> runningBlocks(Instant now);

  /** The blocks that did or will deliver instances. */
  List<Block> validBlocks();

  ReservedTimes times();

  /** The same capacity, with the times that another account has read. */
  Reserved withTimes(ReservedTimes times);

  /** True if a block without an end runs until it is cancelled. Otherwise its end is unknown. */
  default boolean openEnded() {
    return false;
  }

  /** The last moment at which the block can be extended. Empty if it cannot be. */
  default Optional<Instant> extendBy(Block block) {
    return Optional.empty();
  }

  /** Whether AWS would accept an extension of this block now. */
  default boolean extensible(Block block, Instant now) {
    return extendBy(block).filter(now::isBefore).isPresent();
  }

  /** What was bought, with its extensions. Null for capacity that cannot be extended. */
  default @Nullable Purchase bought() {
    return null;
  }

  /** The searches that together find the offers to extend it. */
  default List<Lookup<List<Extension>>> offerSearches() {
    return List.of();
  }

  /** False if AWS is known to show its offers only to another account, its owner. */
  default boolean canSearchOffersIn(Scope scope) {
    return true;
  }

  /** The AWS CLI command that buys an extension, without its arguments. */
  default String extendCommand() {
    return "";
  }

  /** A mistake that its owner made in describing it to the monitor, for {@code hpmon doctor}. */
  default Optional<String> setupMistake() {
    return Optional.empty();
  }

  /** The valid block that ends last. Blocks that are not {@code Pending} are preferred. */
  default Optional<Block> lastBlock() {
    return stretches().stream()
        .max(
            Comparator.comparing((Stretch stretch) -> !stretch.last().has("Pending"))
                .thenComparing(Stretch::end))
        .map(Stretch::last);
  }

  /** Identifies a block across polls. */
  default String idOf(Block block) {
    return subjectOf(block);
  }

  /** The ARN that alerts about the block name. */
  default String subjectOf(Block block) {
    return requireNonNullElse(block.arn(), arn());
  }

  /** Every valid block that has a start and an end is in exactly one stretch. */
  default List<Stretch> stretches() {
    return Stretch.join(this);
  }

  default int runningInstances(Instant now) {
    return runningBlocks(now).stream().mapToInt(Block::instances).sum();
  }

  /** Empty when nothing runs, or AWS does not say how much is in use. */
  default Optional<Usage> usage(Instant now) {
    int running = runningInstances(now);
    Integer reported = instancesInUse();
    if (running == 0 || reported == null) {
      return Optional.empty();
    }
    int inUse = Math.min(reported, running);
    return Optional.of(
        new Usage(running, inUse, terms().hourlyCost(running - inUse, now).orElse(null)));
  }
}
