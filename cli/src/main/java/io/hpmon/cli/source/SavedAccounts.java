package io.hpmon.cli.source;

import io.hpmon.model.Kind;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import io.hpmon.model.Text;
import io.hpmon.support.Document;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sorts saved entries into accounts, and says where they fall short of a whole answer. */
final class SavedAccounts {
  private static final Scope NOWHERE = new Scope("000000000000", "us-east-1");

  record Entry(Kind kind, Scope scope, Document fields, Path file) {
    String arn() {
      return fields.require(kind.arnField());
    }
  }

  /** {@code cut} if it has a {@code NextToken}. */
  record Page(Kind kind, List<Entry> entries, boolean cut, Path file) {}

  private final List<Page> pages;
  private final List<Entry> entries;
  private final Map<String, Map<String, Object>> usages;
  private final List<Scope> owners;

  SavedAccounts(List<Page> pages, List<Entry> described, Map<String, Map<String, Object>> usages) {
    this.pages = pages;
    // A description adds to the listing's entry, whichever file came first.
    this.entries =
        Stream.concat(pages.stream().flatMap(page -> page.entries().stream()), described.stream())
            .toList();
    this.usages = usages;
    this.owners =
        entries.stream()
            .filter(entry -> entry.kind() != Kind.PLAN && entry.kind() != Kind.RESERVATION)
            .map(Entry::scope)
            .distinct()
            .toList();
  }

  Map<Scope, Account> accounts(List<ReadFault> faults) {
    var complete = new HashMap<Scope, Set<Kind>>();
    pages.stream()
        .filter(page -> !page.cut())
        .forEach(
            page ->
                scopes(page)
                    .forEach(
                        scope ->
                            complete
                                .computeIfAbsent(scope, unused -> EnumSet.noneOf(Kind.class))
                                .add(page.kind())));
    Function<Scope, Account> empty =
        scope -> new Account(complete.getOrDefault(scope, Set.of()), faults);
    var accounts = new LinkedHashMap<Scope, Account>();
    for (Entry entry : entries) {
      var fields = new LinkedHashMap<>(entry.fields().fields());
      fields.putAll(usages.getOrDefault(reservationId(entry), Map.of()));
      accounts.computeIfAbsent(scope(entry), empty).add(entry.kind(), fields);
    }
    return accounts.isEmpty() ? Map.of(NOWHERE, empty.apply(NOWHERE)) : accounts;
  }

  List<ReadFault> gaps() {
    var gaps = new ArrayList<ReadFault>();
    for (Page page : pages) {
      if (page.cut()
          && pages.stream()
              .noneMatch(
                  last ->
                      !last.cut()
                          && last.kind() == page.kind()
                          && !Collections.disjoint(scopes(last), scopes(page)))) {
        gaps.add(
            new ReadFault(
                page.kind().listOperation(),
                false,
                page.file()
                    + " has a NextToken, so it is only part of the listing. Save it without"
                    + " --max-items or --no-paginate"));
      }
    }
    entries.stream()
        .collect(Collectors.groupingBy(Entry::arn, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (arn, saved) ->
                lacking(saved)
                    .ifPresent(
                        field ->
                            gaps.add(
                                new ReadFault(
                                    Text.endOfArn(arn),
                                    false,
                                    saved.get(0).file()
                                        + " has it without any "
                                        + field
                                        + ": save the whole output, without --query"))));
    var unmatched = new TreeSet<>(usages.keySet());
    entries.forEach(entry -> unmatched.remove(reservationId(entry)));
    unmatched.forEach(
        id ->
            gaps.add(
                new ReadFault(
                    id, false, "only its usage is saved: save list-capacity-reservations too")));
    return gaps;
  }

  /** What the rules cannot do without, if none of a resource's entries has it. */
  private static Optional<String> lacking(List<Entry> saved) {
    Kind kind = saved.get(0).kind();
    String field = kind == Kind.CLUSTER ? "ClusterStatus" : "Status";
    List<String> statuses =
        saved.stream().map(entry -> entry.fields().text(field)).filter(Objects::nonNull).toList();
    if (statuses.isEmpty()) {
      return Optional.of(field);
    }
    boolean countsDown =
        kind == Kind.PLAN && !Collections.disjoint(statuses, Set.of("Active", "Scheduled"));
    return countsDown
            && saved.stream()
                .map(Entry::fields)
                .flatMap(
                    plan ->
                        Stream.concat(
                            Stream.of(plan), plan.children("ReservedCapacitySummaries").stream()))
                .noneMatch(part -> part.fields().containsKey("EndTime"))
        ? Optional.of("EndTime")
        : Optional.empty();
  }

  /** An empty page names no scope, and goes with what lies beside it if that is of one Region. */
  private Set<Scope> scopes(Page page) {
    List<Entry> known = page.entries();
    if (known.isEmpty()) {
      List<Entry> beside =
          entries.stream()
              .filter(entry -> Objects.equals(entry.file().getParent(), page.file().getParent()))
              .toList();
      known = beside.isEmpty() ? entries : beside;
      if (known.stream().map(entry -> entry.scope().region()).distinct().count() > 1) {
        return Set.of();
      }
    }
    return known.isEmpty()
        ? Set.of(NOWHERE)
        : known.stream().map(this::scope).collect(Collectors.toSet());
  }

  /** A shared plan has its owner's account in its ARN, but belongs with our clusters. */
  private Scope scope(Entry entry) {
    return owners.contains(entry.scope())
        ? entry.scope()
        : owners.stream()
            .filter(owner -> owner.region().equals(entry.scope().region()))
            .findFirst()
            .orElse(entry.scope());
  }

  private static String reservationId(Entry entry) {
    return String.valueOf(entry.fields().text("SMCapacityReservationId"));
  }
}
