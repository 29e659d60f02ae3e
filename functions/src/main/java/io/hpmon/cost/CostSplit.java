package io.hpmon.cost;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import io.hpmon.model.money.PlanUser;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The cost of a period, divided by account, cluster, group or team. The rows add up to the whole.
 */
@Internal
public final class CostSplit {
  public enum By {
    ACCOUNT,
    CLUSTER,
    GROUP,
    TEAM
  }

  /** What a row's hours were. The order is that of the rows. */
  public enum Use {
    NAMED(""),
    NO_TEAM("(no team)"),
    OTHER("(other use)"),
    IDLE("(idle)"),
    UNKNOWN("(unknown)");

    private final String label;

    Use(String label) {
      this.label = label;
    }
  }

  /**
   * Whom hours belong to.
   *
   * @param scope that of a cluster, a group or a team, and otherwise null
   */
  public record Owner(Use use, String name, @Nullable Scope scope) {
    private static Owner nobody(Use use) {
      return new Owner(use, use.label, null);
    }
  }

  /** {@code currency} is null for plans without a price, and "" if AWS names none. */
  public record Row(Owner owner, Amount amount, @Nullable String currency) {}

  private final By by;
  private final List<DividedDay> days;
  private final Map<DividedDay.User, Owner> owners = new HashMap<>();
  private final Map<String, Long> ownersByName;

  CostSplit(List<DividedDay> days, By by) {
    this.by = by;
    this.days = days;
    days.forEach(
        day -> day.byUser().keySet().forEach(user -> owners.computeIfAbsent(user, this::ownerOf)));
    this.ownersByName =
        owners.values().stream()
            .distinct()
            .collect(Collectors.groupingBy(Owner::name, Collectors.counting()));
  }

  public List<DividedDay> days() {
    return days;
  }

  /** A row for each owner and currency: the most costly first, and then what belongs to nobody. */
  public List<Row> rows() {
    return rows(this::partsOf);
  }

  /** Only what these users had, and so none of the rows that belong to nobody. */
  public List<Row> rowsOf(Predicate<DividedDay.User> users) {
    return rows(day -> usedParts(day, users));
  }

  /** The parts of one day that have any time or cost. */
  public Map<Owner, Amount> partsOf(DividedDay day) {
    Charge charge = day.charge();
    Map<Owner, Amount> parts = usedParts(day, user -> true);
    parts.put(Owner.nobody(Use.OTHER), day.otherUse());
    parts.put(Owner.nobody(Use.IDLE), new Amount(charge.idle(), charge.idleCost()));
    parts.put(Owner.nobody(Use.UNKNOWN), new Amount(charge.unknown(), charge.unknownCost()));
    parts.values().removeIf(amount -> amount.seconds() == 0 && amount.cost().signum() == 0);
    return parts;
  }

  /** The owner's name, with its scope in front if another owner has the same name. */
  public String nameOf(Owner owner) {
    return owner.scope() != null && ownersByName.getOrDefault(owner.name(), 0L) > 1
        ? owner.scope().id() + "/" + owner.name()
        : owner.name();
  }

  private List<Row> rows(Function<DividedDay, Map<Owner, Amount>> parts) {
    record Key(Owner owner, @Nullable String currency) {}
    var sums = new LinkedHashMap<Key, Amount>();
    for (DividedDay day : days) {
      String currency =
          day.costs().priced() ? requireNonNullElse(day.costs().terms().currency(), "") : null;
      parts
          .apply(day)
          .forEach((owner, amount) -> sums.merge(new Key(owner, currency), amount, Amount::plus));
    }
    return sums.entrySet().stream()
        .map(sum -> new Row(sum.getKey().owner(), sum.getValue(), sum.getKey().currency()))
        .sorted(
            Comparator.comparing((Row row) -> row.owner().use())
                .thenComparing(row -> row.amount().cost().negate())
                .thenComparing(row -> nameOf(row.owner())))
        .toList();
  }

  private Map<Owner, Amount> usedParts(DividedDay day, Predicate<DividedDay.User> users) {
    var parts = new LinkedHashMap<Owner, Amount>();
    day.byUser()
        .forEach(
            (user, amount) -> {
              if (users.test(user)) {
                parts.merge(requireNonNull(owners.get(user)), amount, Amount::plus);
              }
            });
    return parts;
  }

  private Owner ownerOf(DividedDay.User user) {
    PlanUser names = user.inScope();
    return switch (by) {
      case ACCOUNT -> new Owner(Use.NAMED, user.scope().account(), null);
      case CLUSTER -> new Owner(Use.NAMED, names.cluster(), user.scope());
      case GROUP -> new Owner(Use.NAMED, names.cluster() + "/" + names.group(), user.scope());
      case TEAM ->
          names.team() == null
              ? Owner.nobody(Use.NO_TEAM)
              : new Owner(Use.NAMED, names.team(), user.scope());
    };
  }
}
