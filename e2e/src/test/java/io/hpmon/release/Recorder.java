package io.hpmon.release;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Writes a release's table, stored names and contract into the folder that its argument names.
 * bin/record-release compiles and runs it against the classes of that release.
 */
final class Recorder {
  private Recorder() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    var release = new Release(Path.of(arguments[0]));
    Scenario scenario = release.scenario();
    SavedTable table = scenario.playOnNewTable();
    table.write(release.table());
    Files.write(release.storedNames(), new StoredNames(scenario.storedRecords()).all(table));
    Files.write(release.contract(), Contract.facts(release.scenario()));
  }
}
