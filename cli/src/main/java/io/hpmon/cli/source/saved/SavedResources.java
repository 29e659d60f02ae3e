package io.hpmon.cli.source.saved;

import io.hpmon.Internal;
import io.hpmon.model.Kind;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.Text;
import io.hpmon.rules.Kinds;
import io.hpmon.support.Document;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Groups saved resources by scope, and finds what is missing from them. */
@Internal
public final class SavedResources {
  private static final Scope UNKNOWN_SCOPE = new Scope("000000000000", "us-east-1");

  /** One resource as one file has it. */
  public record Entry(Kind kind, Scope scope, Document fields, Path file) {
    String arn() {
      return fields.require(kind.arnField());
    }
  }

  record Page(Kind kind, List<Entry> entries, boolean hasNextToken, Path file) {}

  private final List<Page> pages;
  private final List<Entry> entries;
  private final Map<String, Map<String, Object>> usages;

  /** One entry for each ARN, with the fields of all its entries and of its usage. */
  private final List<Entry> resources = new ArrayList<>();

  private final Set<Scope> scopesOfOwnResources;
  private final Map<Optional<Path>, List<Entry>> entriesByFolder;
  private final Map<Optional<Path>, Set<Scope>> scopesByFolder = new HashMap<>();

  SavedResources(List<Page> pages, List<Entry> described, Map<String, Map<String, Object>> usages)
      throws BadFileException {
    this.pages = pages;
    // Describe responses go last, so that their fields override those of a listing.
    this.entries =
        Stream.concat(pages.stream().flatMap(page -> page.entries().stream()), described.stream())
            .toList();
    this.usages = usages;
    Collection<List<Entry>> byResource =
        entriesBy(entry -> List.of(entry.kind(), entry.arn())).values();
    ResourceLimits.checkCounts(byResource.stream().map(saved -> saved.get(0)).toList());
    var limits = new ResourceLimits();
    for (List<Entry> saved : byResource) {
      Entry resource = merged(saved);
      limits.add(resource);
      resources.add(resource);
    }
    ResourceLimits.checkGroupsAndBlocks(resources);
    this.scopesOfOwnResources =
        resources.stream()
            .filter(entry -> !Reserved.class.isAssignableFrom(Kinds.of(entry.kind()).type()))
            .map(Entry::scope)
            .collect(Collectors.toCollection(LinkedHashSet::new));
    this.entriesByFolder = entriesBy(entry -> folder(entry.file()));
  }

  /** The kinds whose listing was saved up to its last page. */
  public Map<Scope, Set<Kind>> fullyListedKinds() {
    var complete = new HashMap<Scope, Set<Kind>>();
    for (Page page : pages) {
      if (!page.hasNextToken()) {
        for (Scope scope : scopes(page)) {
          complete.computeIfAbsent(scope, unused -> EnumSet.noneOf(Kind.class)).add(page.kind());
        }
      }
    }
    return complete;
  }

  /** If the files list no resource at all, the result has one scope with no entries. */
  public Map<Scope, List<Entry>> byScope() {
    return resources.isEmpty()
        ? Map.of(UNKNOWN_SCOPE, List.of())
        : resources.stream()
            .collect(Collectors.groupingBy(this::scope, LinkedHashMap::new, Collectors.toList()));
  }

  /** A fault for each partial listing, and for each resource that lacks a required field. */
  public List<ReadFault> missingData() {
    var faults = new LinkedHashSet<ReadFault>();
    Map<Scope, Set<Kind>> fullyListed = fullyListedKinds();
    for (Page page : pages) {
      if (page.hasNextToken()
          && scopes(page).stream()
              .noneMatch(
                  scope -> fullyListed.getOrDefault(scope, Set.of()).contains(page.kind()))) {
        String reason =
            page.file()
                + " has a NextToken, so it is only a part of the listing. Save it without"
                + " --max-items or --no-paginate";
        faults.add(new ReadFault(page.kind().listOperation(), false, reason));
      }
    }
    for (List<Entry> saved : entriesBy(Entry::arn).values()) {
      Entry first = saved.get(0);
      missingField(saved)
          .map(field -> first.file() + " has this resource without any " + field)
          .map(reason -> reason + ": save the whole output, without --query")
          .ifPresent(
              reason -> faults.add(new ReadFault(Text.endOfArn(first.arn()), false, reason)));
    }
    var unmatched = new TreeSet<>(usages.keySet());
    entries.forEach(entry -> unmatched.remove(reservationId(entry)));
    String onlyUsage = "only its usage is saved: save list-capacity-reservations too";
    unmatched.forEach(id -> faults.add(new ReadFault(id, false, onlyUsage)));
    return List.copyOf(faults);
  }

  private Entry merged(List<Entry> saved) {
    var fields = new LinkedHashMap<String, Object>();
    saved.forEach(entry -> fields.putAll(entry.fields().fields()));
    Entry first = saved.get(0);
    var resource = new Entry(first.kind(), first.scope(), new Document(fields), first.file());
    fields.putAll(usages.getOrDefault(reservationId(resource), Map.of()));
    // A usage response cannot change which resource this is.
    fields.put(first.kind().arnField(), first.arn());
    return resource;
  }

  private <K> Map<K, List<Entry>> entriesBy(Function<Entry, K> key) {
    return entries.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
  }

  /** A field that the rules need and that none of a resource's entries has. */
  private static Optional<String> missingField(List<Entry> saved) {
    Kind kind = saved.get(0).kind();
    String field = kind.statusField();
    List<String> statuses =
        saved.stream().map(entry -> entry.fields().text(field)).filter(Objects::nonNull).toList();
    if (statuses.isEmpty()) {
      return Optional.of(field);
    }
    if (kind == Kind.EC2_RESERVATION) {
      return missingEc2Field(saved);
    }
    boolean countsDown =
        kind == Kind.PLAN && !Collections.disjoint(statuses, Set.of("Active", "Scheduled"));
    return countsDown && saved.stream().map(Entry::fields).noneMatch(SavedResources::hasEndTime)
        ? Optional.of("EndTime")
        : Optional.empty();
  }

  /**
   * What happens at the end depends on its type. Only its {@code EndDateType} shows that it has
   * none.
   */
  private static Optional<String> missingEc2Field(List<Entry> saved) {
    var fields = new HashMap<String, Object>();
    saved.forEach(entry -> fields.putAll(entry.fields().fields()));
    var needed = new ArrayList<>(List.of("CapacityReservationId", "InstanceType"));
    if (!"unlimited".equals(fields.get("EndDateType"))) {
      needed.addAll(List.of("EndDate", "ReservationType"));
    }
    return needed.stream().filter(field -> fields.getOrDefault(field, "").equals("")).findFirst();
  }

  private static boolean hasEndTime(Document plan) {
    return Stream.concat(Stream.of(plan), plan.children("ReservedCapacitySummaries").stream())
        .anyMatch(part -> part.fields().containsKey("EndTime"));
  }

  /**
   * An empty page has no ARN that gives its scope. It takes the scopes of the resources in its
   * folder, or of all resources if that folder has none, provided that they are in one Region.
   */
  private Set<Scope> scopes(Page page) {
    return page.entries().isEmpty()
        ? scopesByFolder.computeIfAbsent(folder(page.file()), this::scopesOfEmptyPage)
        : scopes(page.entries());
  }

  private Set<Scope> scopesOfEmptyPage(Optional<Path> folder) {
    List<Entry> samples = entriesByFolder.getOrDefault(folder, resources);
    if (samples.isEmpty()) {
      return Set.of(UNKNOWN_SCOPE);
    }
    return samples.stream().map(entry -> entry.scope().region()).distinct().count() > 1
        ? Set.of()
        : scopes(samples);
  }

  private Set<Scope> scopes(List<Entry> samples) {
    return samples.stream().map(this::scope).collect(Collectors.toSet());
  }

  private static Optional<Path> folder(Path file) {
    return Optional.ofNullable(file.getParent());
  }

  /**
   * A shared plan has its owner's account in its ARN, but belongs to the scope of the clusters in
   * its Region.
   */
  private Scope scope(Entry entry) {
    return scopesOfOwnResources.contains(entry.scope())
        ? entry.scope()
        : scopesOfOwnResources.stream()
            .filter(scope -> scope.region().equals(entry.scope().region()))
            .findFirst()
            .orElse(entry.scope());
  }

  private static String reservationId(Entry entry) {
    return String.valueOf(entry.fields().text("SMCapacityReservationId"));
  }
}
