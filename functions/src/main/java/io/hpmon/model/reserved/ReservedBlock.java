package io.hpmon.model.reserved;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Block;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Stretch;
import io.hpmon.model.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A block with the capacity and the scope that it belongs to, for views across all of them.
 *
 * @param stretch null if the block is open-ended
 */
@Internal
public record ReservedBlock(
    Scope scope, Reserved reserved, Block block, @Nullable Stretch stretch) {
  /** Every valid block whose times are known, the earliest end first. */
  public static List<ReservedBlock> in(List<ScopeState> states) {
    var all = new ArrayList<ReservedBlock>();
    owners(states).forEach((reserved, scope) -> all.addAll(of(scope, reserved)));
    all.sort(Comparator.comparing(block -> block.endOr(Instant.MAX)));
    return all;
  }

  /** The valid blocks of one plan whose times are known. */
  public static List<ReservedBlock> of(Scope scope, Reserved reserved) {
    var all = new ArrayList<ReservedBlock>();
    for (Stretch stretch : reserved.stretches()) {
      stretch
          .blocks()
          .forEach(block -> all.add(new ReservedBlock(scope, reserved, block, stretch)));
    }
    if (reserved.openEnded()) {
      reserved
          .validBlocks()
          .forEach(block -> all.add(new ReservedBlock(scope, reserved, block, null)));
    }
    return all;
  }

  /**
   * All reserved capacity, once each. If several scopes see it, one that can read it is taken, and
   * of those its owner's.
   */
  public static Map<Reserved, Scope> owners(List<ScopeState> states) {
    record Copy(Reserved reserved, Scope scope, boolean readable) {}
    BinaryOperator<Copy> better =
        BinaryOperator.maxBy(
            Comparator.comparing(Copy::readable)
                .thenComparing(copy -> copy.scope().owns(copy.reserved().arn())));
    var byArn = new LinkedHashMap<String, Copy>();
    for (ScopeState state : states) {
      for (Reserved reserved : state.live(Reserved.class)) {
        boolean readable =
            requireNonNull(state.resources().get(reserved.arn())).unreadSince() == null;
        byArn.merge(reserved.arn(), new Copy(reserved, state.scope(), readable), better);
      }
    }
    var owners = new LinkedHashMap<Reserved, Scope>();
    byArn.values().forEach(copy -> owners.put(copy.reserved(), copy.scope()));
    return owners;
  }

  /** Whether views highlight instances that have this long left. */
  public static boolean soon(Duration left) {
    return left.toDays() < 7;
  }

  public Instant start() {
    return requireNonNull(block.start());
  }

  public Instant endOr(Instant ifOpenEnded) {
    return requireNonNullElse(block.end(), ifOpenEnded);
  }

  /** The last block of the stretch, at whose end the instances are lost. */
  public Block lastBlock() {
    return stretch == null ? block : stretch.last();
  }

  /** False for a block that takes over from an earlier one. */
  public boolean opens() {
    return stretch == null || !stretch.continues(block);
  }

  /** False for a block that a later one takes over from, or that has no end. */
  public boolean closes() {
    return stretch != null && stretch.end().equals(block.end());
  }

  /** When the instances start to be lost. It throws for an open-ended block. */
  public Instant reclaimTime() {
    return requireNonNull(stretch).reclaimTime();
  }

  /** As in "128 H100 GPUs of plan llm". */
  public String inWords() {
    return Words.chips(block) + " of " + reserved.named();
  }

  /** What happens to the instances at the end, to follow {@link #inWords}. */
  public String endInWords() {
    return reserved.terminatesInstances() ? "are reclaimed" : "stop being reserved";
  }
}
