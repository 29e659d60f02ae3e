package io.hpmon.model;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A SageMaker Capacity Reservation.
 *
 * @param name its id
 * @param end null if it is open-ended
 * @param inUse null if its usage could not be looked up
 * @param earlier the instances that it had before its count last changed
 */
@Internal
public record Reservation(
    String arn,
    String name,
    @Nullable String status,
    @Nullable String instanceType,
    @Nullable String zoneId,
    @Nullable Integer instanceCount,
    @Nullable Instant start,
    @Nullable Instant end,
    @Nullable Integer inUse,
    List<Terms.Span> earlier)
    implements Resource, Reserved {
  static final String BLOCK_TYPE = "SageMakerCapacityReservation";

  /** Stands for no end, where there must be one. */
  static final Instant NO_END = Instant.parse("9999-01-01T00:00:00Z");

  @Override
  public Kind kind() {
    return Kind.RESERVATION;
  }

  public Block block() {
    return new Block(
        arn,
        status,
        BLOCK_TYPE,
        instanceType,
        instanceCount,
        null,
        null,
        zoneId,
        null,
        requireNonNullElse(start, Instant.EPOCH),
        requireNonNullElse(end, NO_END));
  }

  @Override
  public Plan asPlan() {
    return new Plan(
        arn, name, status, null, start, end, null, null, inUse, List.of(), List.of(block()), null);
  }

  @Override
  public Terms terms() {
    var spans = new ArrayList<>(earlier);
    Instant from = earlier.isEmpty() ? start : earlier.get(earlier.size() - 1).end();
    Instant to = requireNonNullElse(end, NO_END);
    if (from != null && from.isBefore(to) && !endedWithoutAnEnd()) {
      spans.add(new Terms.Span(from, to, block().instances()));
    }
    return new Terms(arn, name, null, spans, List.of());
  }

  public boolean endedWithoutAnEnd() {
    return end == null && "Expired".equals(status);
  }

  public Reservation with(@Nullable Integer count, List<Terms.Span> before) {
    return new Reservation(
        arn, name, status, instanceType, zoneId, instanceCount, start, end, count, before);
  }

  @Override
  public Map<String, Object> facts() {
    return new Fields()
        .put("StartTime", start)
        .put("EndTime", end)
        .put("InstanceType", instanceType)
        .put("InstanceCount", instanceCount)
        .toMap();
  }
}
