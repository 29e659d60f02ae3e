package io.hpmon.cli.source;

import io.hpmon.model.Kind;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import io.hpmon.model.Text;
import io.hpmon.support.Document;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes accounts out of saved {@code aws sagemaker list-*} and {@code describe-*} output. */
public final class SavedOutput {
  private static final Scope NOWHERE = new Scope("000000000000", "us-east-1");

  private record Entry(Kind kind, Scope scope, Map<String, Object> fields) {}

  private final List<Entry> listed = new ArrayList<>();
  private final List<Entry> described = new ArrayList<>();
  private final Map<String, Map<String, Object>> usages = new HashMap<>();
  private final Set<Kind> complete = EnumSet.noneOf(Kind.class);
  private final Map<Kind, Path> cutShort = new EnumMap<>(Kind.class);

  private final List<ReadFault> unread = new ArrayList<>();

  private SavedOutput() {}

  /**
   * A file that is named must be such output. In a folder, one that may be and is not understood is
   * a fault of every account, and the rest is still read.
   */
  public static Map<Scope, Account> read(List<Path> paths, Consumer<String> notes) {
    var saved = new SavedOutput();
    for (Path path : paths) {
      if (Files.isDirectory(path)) {
        saved.addFolder(path, notes);
      } else {
        saved.addWithinMemory(path);
      }
    }
    Map<Scope, Account> accounts = saved.accounts();
    // The command's last line names the first.
    saved.unread.stream().skip(1).forEach(fault -> notes.accept("hpmon: " + fault.reason()));
    return accounts;
  }

  private void addFolder(Path folder, Consumer<String> notes) {
    boolean any = false;
    int before = unread.size();
    for (Path file : filesIn(folder)) {
      try {
        if (file.toString().toLowerCase(Locale.ROOT).endsWith(".json")
            || SavedFile.looksLikeOutput(file)) {
          addWithinMemory(file);
          any = true;
        } else {
          notes.accept("Skipped " + file + ": it is not list or describe output.");
        }
      } catch (Problem e) {
        unread.add(new ReadFault(folder.relativize(file).toString(), false, Problem.explain(e)));
      }
    }
    if (!any && unread.size() == before) {
      throw nothingIn(folder);
    }
  }

  private void addWithinMemory(Path file) {
    try {
      add(file);
    } catch (OutOfMemoryError e) {
      unread.add(new ReadFault(file.toString(), false, Problem.OUT_OF_MEMORY));
    }
  }

  private static Problem nothingIn(Path path) {
    return new Problem(
        path
            + " has no clusters, cluster policies, quotas or training plans: save the whole JSON of aws sagemaker list-* or describe-*");
  }

  private static List<Path> filesIn(Path folder) {
    try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file -> Files.isRegularFile(file) || !Files.exists(file))
          .filter(file -> !("/" + folder.relativize(file)).replace('\\', '/').contains("/."))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new Problem("cannot read the folder " + folder + ": " + e.getMessage());
    }
  }

  private void add(Path file) {
    List<Document> documents = SavedFile.documents(file);
    try {
      long understood =
          documents.stream()
              .map(document -> Document.of(WireForm.of(document.fields())))
              .filter(
                  document ->
                      addListing(document, file)
                          || addUsage(document)
                          || addDescription(
                              document.fields().containsKey("CapacityReservation")
                                  ? document.child("CapacityReservation")
                                  : document))
              .count();
      if (understood == 0) {
        throw nothingIn(file);
      }
      if (understood < documents.size()) {
        throw new IllegalArgumentException("part of it is not list or describe output");
      }

    } catch (IllegalArgumentException e) {
      throw new Problem(file + ": " + e.getMessage());
    }
  }

  private boolean addListing(Document document, Path file) {
    boolean any = false;
    for (Kind kind : Kind.watched()) {
      String field = kind.apiName() + "Summaries";
      if (document.fields().get(field) instanceof List<?> entries) {
        any = true;
        entries.forEach(
            one ->
                listed.add(
                    entry(kind, one instanceof Map<?, ?> map ? Document.of(map) : Document.EMPTY)));
        if (document.text("NextToken") == null) {
          complete.add(kind);
        } else {
          cutShort.put(kind, file);
        }
      }
    }
    return any;
  }

  /** It names its reservation only by id. */
  private boolean addUsage(Document document) {
    String id = document.text("SMCapacityReservationId");
    if (id == null
        || !document.fields().containsKey("AvailableInstanceCount")
        || document.text(Kind.RESERVATION.arnField()) != null) {
      return false;
    }
    usages.put(id, document.fields());
    return true;
  }

  /**
   * Clusters come after policies and quotas among the kinds, since those have a {@code ClusterArn}
   * too.
   */
  private boolean addDescription(Document document) {
    Optional<Kind> kind =
        Kind.watched().stream()
            .filter(
                one ->
                    document.text(one.arnField()) != null
                        && document.text(one == Kind.CLUSTER ? "ClusterStatus" : "Status") != null)
            .filter(one -> !document.fields().containsKey("InstanceGroupName"))
            .findFirst();
    kind.ifPresent(one -> described.add(entry(one, document)));
    return kind.isPresent();
  }

  private static Entry entry(Kind kind, Document document) {
    String arn = document.require(kind.arnField());
    Scope scope =
        Scope.ofArn(arn)
            .orElseThrow(() -> new IllegalArgumentException("'" + arn + "' is not an ARN"));
    return new Entry(kind, scope, document.fields());
  }

  private Map<Scope, Account> accounts() {
    cutShort.keySet().removeAll(complete);
    cutShort.forEach(
        (kind, file) ->
            unread.add(
                new ReadFault(
                    kind.listOperation(),
                    false,
                    file
                        + " has a NextToken, so it is only part of the listing. Save it without --max-items or --no-paginate")));
    // A description adds to the listing's entry, whichever file came first.
    List<Entry> entries = Stream.concat(listed.stream(), described.stream()).toList();
    endless(entries)
        .forEach(
            arn ->
                unread.add(
                    new ReadFault(
                        "the end of plan " + Text.endOfArn(arn),
                        false,
                        arn
                            + " is saved without any EndTime: save the whole output, without --query")));
    List<ReadFault> faults = List.copyOf(unread);
    List<Scope> owners =
        entries.stream()
            .filter(entry -> entry.kind() != Kind.PLAN && entry.kind() != Kind.RESERVATION)
            .map(Entry::scope)
            .distinct()
            .toList();
    var accounts = new LinkedHashMap<Scope, Account>();
    for (Entry entry : entries) {
      // A shared plan has its owner's account in its ARN, but belongs with our clusters.
      Scope scope =
          owners.contains(entry.scope())
              ? entry.scope()
              : owners.stream()
                  .filter(owner -> owner.region().equals(entry.scope().region()))
                  .findFirst()
                  .orElse(entry.scope());
      accounts
          .computeIfAbsent(scope, unused -> new Account(complete, faults))
          .add(entry.kind(), withUsage(entry.fields()));
    }
    return accounts.isEmpty() ? Map.of(NOWHERE, new Account(complete, faults)) : accounts;
  }

  /** The plans that run or will, of which no countdown could be made. */
  private static List<String> endless(List<Entry> entries) {
    var live = new LinkedHashSet<String>();
    var dated = new HashSet<String>();
    for (Entry entry : entries) {
      Document plan = Document.of(entry.fields());
      if (entry.kind() == Kind.PLAN) {
        String arn = plan.require(Kind.PLAN.arnField());
        if (plan.text("Status") == null
            || Set.of("Active", "Scheduled").contains(plan.text("Status"))) {
          live.add(arn);
        }
        if (Stream.concat(Stream.of(plan), plan.children("ReservedCapacitySummaries").stream())
            .anyMatch(part -> part.fields().containsKey("EndTime"))) {
          dated.add(arn);
        }
      }
    }
    return live.stream().filter(arn -> !dated.contains(arn)).toList();
  }

  private Map<String, Object> withUsage(Map<String, Object> fields) {
    var all = new LinkedHashMap<>(fields);
    all.putAll(
        usages.getOrDefault(String.valueOf(fields.get("SMCapacityReservationId")), Map.of()));
    return all;
  }
}
