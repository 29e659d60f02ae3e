package io.hpmon.rules.governance;

import io.hpmon.model.Quota;
import io.hpmon.model.Text;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How many instances of each type a quota gives its team. A disabled quota gives none.
 *
 * @param byType NaN for a share that is given in something else, such as vCPUs
 */
record QuotaSizes(Map<String, Double> byType) {
  /** The team's quota for one instance type has fallen to half or less. */
  record Cut(String instanceType, double from, double to) {}

  static QuotaSizes of(@Nullable Quota quota) {
    var byType = new TreeMap<String, Double>();
    if (quota != null && quota.enabled()) {
      for (Quota.Share share : quota.shares()) {
        boolean counted = share.instances() > 0 || Objects.equals(share.count(), 0);
        byType.merge(share.instanceType(), counted ? share.instances() : Double.NaN, Double::sum);
      }
    }
    return new QuotaSizes(byType);
  }

  /** Reads what {@link #text} wrote. */
  static QuotaSizes parse(String text) {
    var byType = new TreeMap<String, Double>();
    text.lines()
        .map(line -> line.split(" ", 2))
        .forEach(parts -> byType.put(parts[1], Double.valueOf(parts[0])));
    return new QuotaSizes(byType);
  }

  String text() {
    return byType.entrySet().stream()
        .map(size -> size.getValue() + " " + Text.line(size.getKey()))
        .collect(Collectors.joining("\n"));
  }

  List<Cut> cutsTo(QuotaSizes later) {
    return byType.entrySet().stream()
        .map(
            size ->
                new Cut(
                    size.getKey(), size.getValue(), later.byType.getOrDefault(size.getKey(), 0.0)))
        .filter(cut -> cut.from() > 0 && cut.to() * 2 <= cut.from())
        .toList();
  }
}
