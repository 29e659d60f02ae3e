package io.hpmon.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.model.money.Extension;
import io.hpmon.model.money.Purchase;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.readiness.Readiness;
import io.hpmon.model.reserved.ReservedTimes;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A training plan and its blocks.
 *
 * @param instanceCount the plan's own count, which is used if it has no blocks
 * @param movedFrom the old end that AWS still reports for the last block, if the monitor assumes
 *     that the block was extended with the plan
 * @param purchase null for a plan that was already over when the monitor first read it
 * @param readiness null unless its next block is still to start, and this account has a part in it
 */
public record Plan(
    String arn,
    String name,
    @Nullable String status,
    @Nullable String statusMessage,
    @Nullable Instant start,
    @Nullable Instant end,
    @Nullable String upfrontFee,
    @Nullable String currency,
    @Nullable Integer instancesInUse,
    List<String> targets,
    List<Block> blocks,
    @Nullable Health health,
    @Nullable Integer instanceCount,
    @Nullable Instant movedFrom,
    @Nullable Purchase purchase,
    @Nullable Readiness readiness)
    implements Resource, Reserved {
  /** AWS accepts extensions from this long before a plan's end. */
  @Internal public static final Duration EXTENSION_WINDOW = Duration.ofDays(57);

  private static final Set<String> SHORT_NOTICE_TARGETS =
      Set.of("training-job", "endpoint", "studio-apps");

  /** The instance counts that only Describe returns. */
  public record Health(int unhealthy, @Nullable Integer spare) {}

  public Plan(
      String arn,
      String name,
      @Nullable String status,
      @Nullable String statusMessage,
      @Nullable Instant start,
      @Nullable Instant end,
      @Nullable String upfrontFee,
      @Nullable String currency,
      @Nullable Integer instancesInUse,
      List<String> targets,
      List<Block> blocks,
      @Nullable Health health) {
    this(
        arn,
        name,
        status,
        statusMessage,
        start,
        end,
        upfrontFee,
        currency,
        instancesInUse,
        targets,
        blocks,
        health,
        null,
        null,
        null);
  }

  @Internal
  public Plan(
      String arn,
      String name,
      @Nullable String status,
      @Nullable String statusMessage,
      @Nullable Instant start,
      @Nullable Instant end,
      @Nullable String upfrontFee,
      @Nullable String currency,
      @Nullable Integer instancesInUse,
      List<String> targets,
      List<Block> blocks,
      @Nullable Health health,
      @Nullable Integer instanceCount,
      @Nullable Instant movedFrom,
      @Nullable Purchase purchase) {
    this(
        arn,
        name,
        status,
        statusMessage,
        start,
        end,
        upfrontFee,
        currency,
        instancesInUse,
        targets,
        blocks,
        health,
        instanceCount,
        movedFrom,
        purchase,
        null);
  }

  @Override
  public Kind kind() {
    return Kind.PLAN;
  }

  @Internal
  @Override
  public boolean prepaid() {
    return true;
  }

  @Internal
  @Override
  public boolean terminatesInstances() {
    return true;
  }

  @Internal
  @Override
  public BillingTerms terms() {
    return BillingTerms.of(this);
  }

  @Internal
  @Override
  public String named() {
    return "plan " + name;
  }

  @Internal
  @Override
  public ReservedTimes times() {
    return new ReservedTimes(status, start, end, blocks, movedFrom);
  }

  /** The price of the extra time is not known yet, so the history is read again when it can be. */
  @Internal
  @Override
  public Plan withTimes(ReservedTimes times) {
    Purchase known = Purchase.of(this);
    return new Plan(
        arn,
        name,
        times.status(),
        statusMessage,
        times.start(),
        times.end(),
        upfrontFee,
        currency,
        instancesInUse,
        targets,
        times.blocks(),
        health,
        instanceCount,
        times.movedFrom(),
        new Purchase(known.fee(), known.end(), known.history(), true),
        readiness);
  }

  @Internal
  @Override
  public int spareInstances(Instant now) {
    Integer spare = health == null ? null : health.spare();
    return spare == null || spare <= 0 ? 0 : Math.min(spare, usage(now).map(Usage::idle).orElse(0));
  }

  public boolean has(String wanted) {
    return wanted.equals(status);
  }

  /** Identifies a block across polls, even when AWS gives it no ARN. */
  @Override
  @SuppressWarnings("ReferenceEquality") // Two blocks without an ARN can be equal in every field.
  public String idOf(Block block) {
    if (block.arn() != null) {
      return block.arn();
    }
    long earlierDuplicates =
        blocks.stream()
            .takeWhile(other -> other != block)
            .filter(
                other ->
                    other.arn() == null && typeZoneAndStart(other).equals(typeZoneAndStart(block)))
            .count();
    return typeZoneAndStart(block) + (earlierDuplicates == 0 ? "" : "/" + earlierDuplicates);
  }

  public Optional<Block> block(String id) {
    return blocks.stream().filter(block -> idOf(block).equals(id)).findFirst();
  }

  @Override
  public String subjectOf(Block block) {
    return requireNonNullElse(block.arn(), arn);
  }

  /** True for a block that failed, or that will never start because its plan failed. */
  public boolean lost(Block block) {
    return block.has("Failed") || (has("Failed") && !block.has("Active") && !block.has("Expired"));
  }

  @Override
  public List<Block> validBlocks() {
    return blocks.stream().filter(block -> !lost(block)).toList();
  }

  @Override
  public List<Block> runningBlocks(Instant now) {
    return validBlocks().stream().filter(block -> block.running(now)).toList();
  }

  public boolean active(Instant now) {
    return has("Active") ? hasTimeLeft(now) : !runningBlocks(now).isEmpty();
  }

  /** When AWS starts terminating the instances of a block that ends at {@code end}. */
  @Override
  @SuppressWarnings("deprecation")
  public Instant reclaimTime(Block block, Instant end) {
    boolean shortNotice =
        !block.ultraServer() && !targets.isEmpty() && SHORT_NOTICE_TARGETS.containsAll(targets);
    return Holding.isSynthetic(block) ? end : end.minus(Duration.ofMinutes(shortNotice ? 30 : 60));
  }

  @Override
  public Optional<Instant> lastEnd() {
    return Stream.concat(Stream.ofNullable(end), blocks.stream().map(Block::end))
        .filter(Objects::nonNull)
        .max(Comparator.naturalOrder());
  }

  @Override
  public boolean hasTimeLeft(Instant now) {
    if (validBlocks().stream().anyMatch(block -> block.end() != null && !block.over(now))) {
      return true;
    }
    if (has("Expired") || has("Failed")) {
      return false;
    }
    return blocks.isEmpty()
        ? end == null || now.isBefore(end)
        : validBlocks().stream().anyMatch(block -> !block.over(now));
  }

  /** The start of the first block that begins once {@code block} has ended. */
  public Optional<Instant> resumesAfter(Block block) {
    Instant ended = block.end();
    return validBlocks().stream()
        .map(Block::start)
        .filter(next -> next != null && ended != null && !next.isBefore(ended))
        .min(Comparator.naturalOrder());
  }

  /** AWS accepts extensions until an hour before the plan's end, and only for the last block. */
  @Override
  @SuppressWarnings("deprecation")
  public Optional<Instant> extendBy(Block block) {
    Instant ends = block.end();
    if (ends == null
        || Holding.isSynthetic(block)
        || validBlocks().stream()
            .anyMatch(other -> other.end() != null && other.end().isAfter(ends))) {
      return Optional.empty();
    }
    return Optional.of(ends.minus(Duration.ofHours(1)));
  }

  @Internal
  @Override
  public boolean extensible(Block block, Instant now) {
    return extendBy(block).filter(now::isBefore).isPresent()
        && !now.isBefore(requireNonNull(block.end()).minus(EXTENSION_WINDOW));
  }

  @Internal
  @Override
  public String extendCommand() {
    return "aws sagemaker extend-training-plan";
  }

  @Internal
  @Override
  public Purchase bought() {
    return Purchase.of(this);
  }

  /**
   * AWS does not say what it offers if no duration is named, so the usual ones are asked for too.
   */
  @Internal
  @Override
  public List<Lookup<List<Extension>>> offerSearches() {
    return Stream.concat(
            Stream.of(Lookup.offers(this)),
            Extension.USUAL_LENGTHS.stream().map(length -> Lookup.offers(this, length)))
        .toList();
  }

  public Plan with(@Nullable Health other) {
    return with(blocks, other, movedFrom, purchase, readiness);
  }

  @Internal
  public Plan withPurchase(@Nullable Purchase other) {
    return with(blocks, health, movedFrom, other, readiness);
  }

  @Internal
  public Plan withReadiness(@Nullable Readiness other) {
    return with(blocks, health, movedFrom, purchase, other);
  }

  @Internal
  public Plan with(List<Block> others, @Nullable Instant movedFrom) {
    return with(others, health, movedFrom, purchase, readiness);
  }

  private Plan with(
      List<Block> blocks,
      @Nullable Health health,
      @Nullable Instant movedFrom,
      @Nullable Purchase purchase,
      @Nullable Readiness readiness) {
    return new Plan(
        arn,
        name,
        status,
        statusMessage,
        start,
        end,
        upfrontFee,
        currency,
        instancesInUse,
        targets,
        blocks,
        health,
        instanceCount,
        movedFrom,
        purchase,
        readiness);
  }

  @Override
  public Map<String, Object> facts() {
    var facts =
        new Fields()
            .put("StatusMessage", statusMessage)
            .put("StartTime", start)
            .put("EndTime", end);
    for (Block block : blocks) {
      String id = idOf(block);
      String prefix = "Block[" + (block.arn() == null ? id : Text.endOfArn(id)) + "].";
      facts
          .put(prefix + "Status", block.status())
          .put(prefix + "StartTime", block.start())
          .put(prefix + "EndTime", block.end())
          .put(prefix + "InstanceCount", block.instanceCount());
    }
    return facts.toMap();
  }

  private static String typeZoneAndStart(Block block) {
    return block.instanceType() + "/" + block.availabilityZone() + "/" + block.start();
  }
}
