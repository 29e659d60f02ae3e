package io.hpmon.cost;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import io.hpmon.model.money.PlanUser;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

  private final PeriodCosts period;
  private final By by;

  /** By currency, which is null for plans without a price. */
  private final Map<@Nullable String, Sums> sums = new LinkedHashMap<>();

  private final Map<String, Long> ownersByName;

  /** What each user had, and what belongs to nobody. */
  private record Sums(Map<DividedDay.User, Amount> ofUsers, Map<Owner, Amount> ofNobody) {
    Sums() {
      this(new LinkedHashMap<>(), new LinkedHashMap<>());
    }

    Sums add(DividedDay day) {
      Charge charge = day.charge();
      day.byUser().forEach((user, amount) -> ofUsers.merge(user, amount, Amount::plus));
      addToNobody(Use.OTHER, day.otherUse());
      addToNobody(Use.IDLE, new Amount(charge.idle(), charge.idleCost()));
      addToNobody(Use.UNKNOWN, new Amount(charge.unknown(), charge.unknownCost()));
      return this;
    }

    private void addToNobody(Use use, Amount amount) {
      ofNobody.merge(Owner.nobody(use), amount, Amount::plus);
    }
  }

  CostSplit(PeriodCosts period, By by) {
    this.period = period;
    this.by = by;
    days().forEach(day -> sums.computeIfAbsent(currencyOf(day), unused -> new Sums()).add(day));
    this.ownersByName =
        sums.values().stream()
            .flatMap(sum -> sum.ofUsers().keySet().stream())
            .map(this::ownerOf)
            .distinct()
            .collect(Collectors.groupingBy(Owner::name, Collectors.counting()));
  }

  /** They are worked out anew, since a year of many plans has too many parts to keep in memory. */
  public Stream<DividedDay> days() {
    return period.lines().stream()
        .flatMap(line -> DividedDay.of(line.costs(), period.from(), period.to()).stream());
  }

  /** A row for each owner and currency: the most costly first, and then what belongs to nobody. */
  public List<Row> rows() {
    return rows(this::allParts);
  }

  /** Only what these users had, and so none of the rows that belong to nobody. */
  public List<Row> rowsOf(Predicate<DividedDay.User> users) {
    return rows(sum -> usedParts(sum, users));
  }

  /** The parts of one day that have any time or cost. */
  public Map<Owner, Amount> partsOf(DividedDay day) {
    return allParts(new Sums().add(day));
  }

  /** The owner's name, with its scope in front if another owner has the same name. */
  public String nameOf(Owner owner) {
    return owner.scope() != null && ownersByName.getOrDefault(owner.name(), 0L) > 1
        ? owner.scope().id() + "/" + owner.name()
        : owner.name();
  }

  private List<Row> rows(Function<Sums, Map<Owner, Amount>> parts) {
    var rows = new ArrayList<Row>();
    sums.forEach(
        (currency, sum) ->
            parts
                .apply(sum)
                .forEach((owner, amount) -> rows.add(new Row(owner, amount, currency))));
    return rows.stream()
        .sorted(
            Comparator.comparing((Row row) -> row.owner().use())
                .thenComparing(row -> row.amount().cost().negate())
                .thenComparing(row -> nameOf(row.owner())))
        .toList();
  }

  private Map<Owner, Amount> allParts(Sums sum) {
    Map<Owner, Amount> parts = usedParts(sum, user -> true);
    parts.putAll(sum.ofNobody());
    parts.values().removeIf(amount -> amount.seconds() == 0 && amount.cost().signum() == 0);
    return parts;
  }

  private Map<Owner, Amount> usedParts(Sums sum, Predicate<DividedDay.User> users) {
    var parts = new LinkedHashMap<Owner, Amount>();
    sum.ofUsers()
        .forEach(
            (user, amount) -> {
              if (users.test(user)) {
                parts.merge(ownerOf(user), amount, Amount::plus);
              }
            });
    return parts;
  }

  private static @Nullable String currencyOf(DividedDay day) {
    return day.costs().priced() ? requireNonNullElse(day.costs().terms().currency(), "") : null;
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
