package io.hpmon.cli.source;

import io.hpmon.cli.source.SavedAccounts.Entry;
import io.hpmon.cli.source.SavedAccounts.Page;
import io.hpmon.model.Kind;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import io.hpmon.support.Document;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes accounts out of saved {@code aws sagemaker list-*} and {@code describe-*} output. */
public final class SavedOutput {
  private final List<Page> pages = new ArrayList<>();
  private final List<Entry> described = new ArrayList<>();
  private final Map<String, Map<String, Object>> usages = new HashMap<>();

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
    var sorted = new SavedAccounts(saved.pages, saved.described, saved.usages);
    saved.unread.addAll(sorted.gaps());
    // The command's last line names the first.
    saved.unread.stream()
        .skip(1)
        .forEach(
            fault ->
                notes.accept("hpmon: could not read " + fault.operation() + ": " + fault.reason()));
    return sorted.accounts(saved.unread);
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
            + " has no clusters, cluster policies, quotas or training plans: save the whole JSON of"
            + " aws sagemaker list-* or describe-*");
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
                                  : document,
                              file))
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
        pages.add(
            new Page(
                kind,
                entries.stream()
                    .map(
                        one ->
                            entry(
                                kind,
                                one instanceof Map<?, ?> map ? Document.of(map) : Document.EMPTY,
                                file))
                    .toList(),
                document.text("NextToken") != null,
                file));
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
  private boolean addDescription(Document document, Path file) {
    Optional<Kind> kind =
        Kind.watched().stream()
            .filter(
                one ->
                    document.text(one.arnField()) != null
                        && document.text(one == Kind.CLUSTER ? "ClusterStatus" : "Status") != null)
            .filter(one -> !document.fields().containsKey("InstanceGroupName"))
            .findFirst();
    kind.ifPresent(one -> described.add(entry(one, document, file)));
    return kind.isPresent();
  }

  private static Entry entry(Kind kind, Document document, Path file) {
    String arn = document.require(kind.arnField());
    Scope scope =
        Scope.ofArn(arn)
            .orElseThrow(() -> new IllegalArgumentException("'" + arn + "' is not an ARN"));
    return new Entry(kind, scope, document, file);
  }
}
