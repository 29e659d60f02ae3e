package io.hpmon.model;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/**
 * Blocks that follow one another, so their instances run from {@code start} to {@code end}.
 *
 * @param blocks sorted by start; the countdown is about the last one
 */
public record Stretch(List<Block> blocks, Instant start, Instant end, Instant reclaimTime) {
  /** Every valid block with times is in exactly one stretch. */
  public static List<Stretch> of(Plan plan) {
    return plan.stretches();
  }

  static List<Stretch> join(Reserved reserved) {
    List<Block> timed =
        reserved.validBlocks().stream()
            .filter(block -> block.start() != null && block.end() != null)
            .sorted(Comparator.comparing(block -> requireNonNull(block.start())))
            .toList();
    var stretches = new ArrayList<Stretch>();
    for (Block block : timed) {
      var members = new ArrayList<Block>();
      // Several stretches may end at this start. The block continues only as many as fit in it.
      int room = block.instances();
      for (Iterator<Stretch> earlier = stretches.iterator(); earlier.hasNext(); ) {
        Stretch candidate = earlier.next();
        int instances = candidate.last().instances();
        if (candidate.couldContinueWith(block) && !block.has("Pending") && instances <= room) {
          room -= instances;
          members.addAll(candidate.blocks);
          earlier.remove();
        }
      }
      members.add(block);
      members.sort(Comparator.comparing(member -> requireNonNull(member.start())));
      Instant start = requireNonNull(members.get(0).start());
      Instant end = requireNonNull(block.end());
      stretches.add(
          new Stretch(List.copyOf(members), start, end, reserved.reclaimTime(block, end)));
    }
    return stretches;
  }

  /** Whether {@code later} starts at this end, in the same place and with no fewer instances. */
  public boolean couldContinueWith(Block later) {
    return end.equals(later.start())
        && Objects.equals(last().availabilityZone(), later.availabilityZone())
        && Objects.equals(last().instanceType(), later.instanceType())
        && last().instances() <= later.instances();
  }

  public Block last() {
    return blocks.get(blocks.size() - 1);
  }

  public boolean running(Instant now) {
    return !now.isBefore(start) && !last().over(now);
  }

  /** Whether {@code block} takes over from an earlier one. */
  public boolean continues(Block block) {
    return blocks.stream().anyMatch(earlier -> Objects.equals(earlier.end(), block.start()));
  }

  /** Whether {@code block} is in this stretch, and a later block takes over from it. */
  @Internal
  public boolean outlasts(Block block) {
    return blocks.contains(block) && !end.equals(block.end());
  }
}
