package io.hpmon.cli.source;

import io.hpmon.model.Kind;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import io.hpmon.support.Document;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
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

  private SavedOutput() {}

  /** A file that is named must be such output. In a folder, other files are skipped with a note. */
  public static Map<Scope, Account> read(List<Path> paths, Consumer<String> notes) {
    var saved = new SavedOutput();
    for (Path path : paths) {
      boolean any = false;
      if (Files.isDirectory(path)) {
        for (Path file : filesIn(path)) {
          if (file.toString().toLowerCase(Locale.ROOT).endsWith(".json") && saved.add(file)) {
            any = true;
          } else {
            notes.accept("Skipped " + file + ": not a .json file of list or describe output.");
          }
        }
      } else {
        any = saved.add(path);
      }
      if (!any) {
        throw new Problem(
            path
                + " has no clusters, cluster policies, quotas or training plans: save the whole"
                + " JSON of aws sagemaker list-* or describe-*");
      }
    }
    return saved.accounts();
  }

  private static List<Path> filesIn(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(Files::isRegularFile)
          .filter(file -> !("/" + folder.relativize(file)).replace('\\', '/').contains("/."))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new Problem("cannot read the folder " + folder + ": " + e.getMessage());
    }
  }

  private boolean add(Path file) {
    List<Document> documents = SavedFile.documents(file);
    try {
      long understood =
          documents.stream()
              .filter(
                  document ->
                      addListing(document, file)
                          || addUsage(document)
                          || addDescription(
                              document.fields().containsKey("CapacityReservation")
                                  ? document.child("CapacityReservation")
                                  : document))
              .count();
      if (understood > 0 && understood < documents.size()) {
        throw new IllegalArgumentException("part of it is not list or describe output");
      }
      return understood > 0;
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
    usages.put(id, wire(document.fields()));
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
    return new Entry(kind, scope, wire(document.fields()));
  }

  /** The AWS CLI prints times as text or as numbers; on the wire they are epoch seconds. */
  private static Map<String, Object> wire(Map<?, ?> fields) {
    var wire = new LinkedHashMap<String, Object>();
    Document.of(fields).fields().forEach((name, value) -> wire.put(name, wireField(name, value)));
    return wire;
  }

  private static Object wireField(String name, Object value) {
    if (name.matches("(Start|End|Creation|LastModified)Time")) {
      return seconds(name, value);
    }
    if (!name.matches(
        ".*(Count|Weight|Percentage)|Duration(Hours|Minutes)|(ComputeQuota|ClusterSchedulerConfig)Version|Accelerators")) {
      return wireValue(value);
    }
    try {
      // Tools that rewrite JSON turn 4 into 4.0, which the SDK refuses.
      return new BigDecimal(value.toString()).intValueExact();
    } catch (NumberFormatException | ArithmeticException e) {
      throw new IllegalArgumentException(
          name + " is '" + value + "': it must be a whole number", e);
    }
  }

  private static Object wireValue(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().filter(Objects::nonNull).map(SavedOutput::wireValue).toList();
    }
    return value instanceof Map<?, ?> map ? wire(map) : value;
  }

  private static BigDecimal seconds(String name, Object value) {
    try {
      return BigDecimal.valueOf(
          (value instanceof Number number
                  ? Times.epoch(number.doubleValue())
                  : Times.parse(value.toString()))
              .toEpochMilli(),
          3);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new IllegalArgumentException(name + " is '" + value + "': " + e.getMessage(), e);
    }
  }

  private Map<Scope, Account> accounts() {
    cutShort.keySet().removeAll(complete);
    List<ReadFault> faults =
        cutShort.entrySet().stream()
            .map(
                cut ->
                    new ReadFault(
                        cut.getKey().listOperation(),
                        false,
                        cut.getValue()
                            + " has a NextToken, so it is only part of the listing. Save it without"
                            + " --max-items or --no-paginate"))
            .toList();
    // A description adds to the listing's entry, whichever file came first.
    List<Entry> entries = Stream.concat(listed.stream(), described.stream()).toList();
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

  private Map<String, Object> withUsage(Map<String, Object> fields) {
    var all = new LinkedHashMap<>(fields);
    all.putAll(
        usages.getOrDefault(String.valueOf(fields.get("SMCapacityReservationId")), Map.of()));
    return all;
  }
}
