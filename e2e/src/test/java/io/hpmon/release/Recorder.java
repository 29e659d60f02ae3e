package io.hpmon.release;

import java.io.IOException;
import java.nio.file.Files;

/** Writes the recorded text files. bin/record-release runs it on the release's own classes. */
final class Recorder {
  private Recorder() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    SavedTable table = Story.savedTable();
    Files.createDirectories(Released.FOLDER);
    table.write(Released.TABLE);
    Files.write(Released.STORED_NAMES, StoredNames.declared(table));
    Files.write(Released.CONTRACT, Contract.facts());
  }
}
