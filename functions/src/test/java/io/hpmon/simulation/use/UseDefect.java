package io.hpmon.simulation.use;

import io.hpmon.model.Cluster;
import io.hpmon.model.gpu.GpuMetric;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.model.read.Lookup;
import io.hpmon.poll.read.ScopeClient;
import io.hpmon.testing.Intercepted;
import java.time.Instant;
import java.util.NavigableMap;
import java.util.stream.Stream;

/** Bugs that are planted between the real code and AWS, to show that the referee finds them. */
enum UseDefect {
  NONE(""),
  TAKE_A_MISSING_HOUR_FOR_IDLE("called idle without cause"),
  READ_ONLY_THE_LAST_HOUR("missing alert|still open though busy|wrong GPU figure"),
  KEEP_THE_FIRST_SIZE_OF_A_GROUP("wrong (rows|parts)");

  /** A regular expression for the referee's message when it catches this defect. */
  final String symptom;

  UseDefect(String symptom) {
    this.symptom = symptom;
  }

  ScopeClient plant(ScopeClient account) {
    return this == NONE
        ? account
        : Intercepted.of(
            ScopeClient.class,
            account,
            (method, arguments, real) -> {
              if (this == KEEP_THE_FIRST_SIZE_OF_A_GROUP
                  && arguments[0] instanceof Cluster stored
                  && stored.layout() != null) {
                return stored;
              }
              return arguments[0] instanceof Lookup<?> lookup
                      && lookup.operation() == AwsOperation.GetMetricData
                  ? altered(
                      GpuMetric.Query.parse(lookup.part()),
                      Lookup.gpuHours("", GpuMetric.Query.parse(lookup.part()))
                          .cast(real.proceed()))
                  : real.proceed();
            });
  }

  private NavigableMap<Instant, Double> altered(
      GpuMetric.Query query, NavigableMap<Instant, Double> hours) {
    if (this == TAKE_A_MISSING_HOUR_FOR_IDLE) {
      Stream.iterate(query.from(), query.to()::isAfter, hour -> hour.plusSeconds(3600))
          .forEach(hour -> hours.putIfAbsent(hour, 0.0));
    }
    return this == READ_ONLY_THE_LAST_HOUR
        ? hours.tailMap(query.to().minusSeconds(3600), true)
        : hours;
  }
}
