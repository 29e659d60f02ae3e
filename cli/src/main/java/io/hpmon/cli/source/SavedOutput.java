package io.hpmon.cli.source;

import io.hpmon.cli.source.saved.BadFileException;
import io.hpmon.cli.source.saved.SavedFile;
import io.hpmon.cli.source.saved.SavedResources;
import io.hpmon.cli.source.saved.SavedResponses;
import io.hpmon.model.Kind;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes accounts out of saved {@code aws sagemaker list-*} and {@code describe-*} output. */
public final class SavedOutput {
  private static final int MAX_FAULTS = 100;

  private final SavedResponses responses = new SavedResponses();
  private final List<ReadFault> faults = new ArrayList<>();

  private SavedOutput() {}

  /**
   * A path to a file that cannot be used is an error. In a folder, such a file becomes a read fault
   * of every account, and the other files are still read.
   */
  public static Map<Scope, Account> read(List<Path> paths, Consumer<String> notes) {
    var saved = new SavedOutput();
    for (Path path : paths) {
      if (Files.isDirectory(path)) {
        saved.addFolder(path, notes);
      } else {
        try {
          saved.addFile(path);
        } catch (IOException e) {
          throw Problem.cannotRead(path, e);
        }
      }
    }
    SavedResources resources = saved.resources();
    saved.faults.addAll(resources.missingData());
    saved.sumUpExcessFaults();
    // The command itself reports the first fault, as its last line.
    for (ReadFault fault : saved.faults.stream().skip(1).toList()) {
      notes.accept("hpmon: could not read " + fault.operation() + ": " + fault.reason());
    }
    return saved.accounts(resources);
  }

  private SavedResources resources() {
    try {
      return responses.resources();
    } catch (BadFileException e) {
      throw new Problem(Problem.explain(e));
    }
  }

  /** Every account gets all the faults, and repeats them in an alert. */
  private void sumUpExcessFaults() {
    if (faults.size() > MAX_FAULTS) {
      List<ReadFault> excess = faults.subList(MAX_FAULTS - 1, faults.size());
      String what = excess.size() + " more files or resources";
      excess.clear();
      faults.add(new ReadFault(what, false, "they are listed after you fix the problems above"));
    }
  }

  private void addFolder(Path folder, Consumer<String> notes) {
    boolean any = false;
    int before = faults.size();
    for (Path file : filesIn(folder)) {
      try {
        if (file.toString().toLowerCase(Locale.ROOT).endsWith(".json")
            || SavedFile.looksLikeOutput(file)) {
          addFile(file);
          any = true;
        } else {
          notes.accept("Skipped " + file + ": it is not list or describe output.");
        }
      } catch (IOException e) {
        String reason = Problem.explain(Problem.cannotRead(file, e));
        faults.add(new ReadFault(folder.relativize(file).toString(), false, reason));
      }
    }
    if (!any && faults.size() == before) {
      throw Problem.cannotRead(folder, BadFileException.noResources(folder));
    }
  }

  private void addFile(Path file) throws IOException {
    SavedCapture.refuseIfPartOfOne(file);
    try {
      responses.add(file);
    } catch (OutOfMemoryError e) {
      faults.add(new ReadFault(file.toString(), false, Problem.OUT_OF_MEMORY));
    }
  }

  private Map<Scope, Account> accounts(SavedResources resources) {
    Map<Scope, Set<Kind>> fullyListed = resources.fullyListedKinds();
    var accounts = new LinkedHashMap<Scope, Account>();
    for (var saved : resources.byScope().entrySet()) {
      var account = new Account(fullyListed.getOrDefault(saved.getKey(), Set.of()), faults);
      saved.getValue().forEach(entry -> account.add(entry.kind(), entry.fields().fields()));
      accounts.put(saved.getKey(), account);
    }
    return accounts;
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
}
