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
    for (Map.Entry<Reserved, Scope> owned : owners(states).entrySet()) {
      Reserved reserved = owned.getKey();
      Scope scope = owned.getValue();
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
    }
    all.sort(Comparator.comparing(block -> block.endOr(Instant.MAX)));
    return all;
  }

  /** All reserved capacity, once each, with its owner's scope if several scopes see it. */
  public static Map<Reserved, Scope> owners(List<ScopeState> states) {
    var byArn = new LinkedHashMap<String, Map.Entry<Reserved, Scope>>();
    for (ScopeState state : states) {
      for (Reserved reserved : state.live(Reserved.class)) {
        if (state.scope().owns(reserved.arn()) || !byArn.containsKey(reserved.arn())) {
          byArn.put(reserved.arn(), Map.entry(reserved, state.scope()));
        }
      }
    }
    var owners = new LinkedHashMap<Reserved, Scope>();
    byArn.values().forEach(entry -> owners.put(entry.getKey(), entry.getValue()));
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
