package io.hpmon.delivery;

import io.hpmon.model.Alert;
import io.hpmon.model.Audience;
import io.hpmon.model.Change;
import io.hpmon.model.Fields;
import io.hpmon.model.Finding;
import io.hpmon.model.Memory;
import io.hpmon.model.Text;
import io.hpmon.model.Tracked;
import io.hpmon.model.Transition;
import io.hpmon.support.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Shortens findings and transitions until they fit in any table item or message. */
public final class Bounds {
  /**
   * Real findings are under 5 KB. At this size, all copies of a change's alerts still fit in
   * DynamoDB's 4 MB transaction.
   */
  public static final int MAX_BYTES = 96 * 1024;

  private Bounds() {}

  public static Change fit(Change change) {
    Tracked after = change.after();
    Transition transition = change.transition();
    return new Change(
        change.arn(),
        change.version(),
        after == null
            ? null
            : new Tracked(after.resource(), after.goneAt(), fit(after.memory()), after.version()),
        transition == null ? null : fit(transition),
        change.alerts().stream().map(Bounds::fit).toList(),
        change.events(),
        change.page(),
        change.claims(),
        change.nodes(),
        change.shares());
  }

  public static Alert fit(Alert alert) {
    return alert.with(fit(alert.finding()));
  }

  private static Memory fit(Memory memory) {
    var open = new TreeMap<>(memory.open());
    open.replaceAll((key, condition) -> condition.with(fit(condition.finding())));
    return new Memory(
        open,
        memory.marks(),
        memory.timers(),
        memory.settled(),
        memory.ended(),
        memory.notes(),
        memory.meter());
  }

  private static Finding fit(Finding original) {
    Finding fitted = original;
    for (int limit = 2048; limit > 0 && tooLarge(fitted); limit /= 2) {
      Audience audience = original.audience();
      fitted =
          new Finding(
              original.type(),
              original.key(),
              original.subject(),
              cut(original.name(), limit),
              original.severity(),
              cut(original.title(), limit),
              cut(original.summary(), limit),
              original.nextSteps().stream().map(step -> Text.clip(step, 2048)).toList(),
              new Fields().putAll(cut(original.details(), limit)).put("truncated", true).toMap(),
              new Audience(
                  audience.acceleratorTypes(),
                  first(audience.clusters(), limit * 16),
                  first(audience.teams(), limit * 16),
                  audience.summedUp(),
                  audience.otherAccounts()));
    }
    return fitted;
  }

  static Transition fit(Transition transition) {
    Transition fitted = transition;
    while (tooLarge(fitted) && !fitted.changes().isEmpty()) {
      fitted =
          new Transition(
              fitted.scope(),
              fitted.kind(),
              fitted.arn(),
              fitted.name(),
              fitted.seenAt(),
              fitted.from(),
              fitted.to(),
              first(fitted.changes(), fitted.changes().size() / 2),
              fitted.by());
    }
    return fitted;
  }

  private static boolean tooLarge(Object value) {
    return Text.bytes(Json.write(value)) > MAX_BYTES;
  }

  private static Map<String, Object> cut(Map<?, ?> map, int limit) {
    var shorter = new LinkedHashMap<String, Object>();
    map.forEach((name, value) -> shorter.put(name.toString(), cutAny(value, limit)));
    return shorter;
  }

  private static String cut(String text, int limit) {
    return Text.clip(text, Math.max(1024, limit * 64));
  }

  private static Object cutAny(Object value, int limit) {
    if (value instanceof List<?> list) {
      return first(list, limit).stream().map(item -> cutAny(item, limit)).toList();
    }
    if (value instanceof Map<?, ?> map) {
      return cut(map, limit);
    }
    return value instanceof String text ? cut(text, limit) : value;
  }

  private static <T> List<T> first(List<T> list, int limit) {
    return list.stream().limit(limit).toList();
  }
}
