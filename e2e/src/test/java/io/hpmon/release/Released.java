package io.hpmon.release;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/** What bin/record-release recorded from the release. None of it is edited by hand. */
final class Released {
  static final Path FOLDER = Path.of("src/test/resources/released/2ef6a02");
  static final Path CONTRACT = FOLDER.resolve("contract.txt");
  static final Path STORED_NAMES = FOLDER.resolve("stored-names.txt");
  static final Path TABLE = FOLDER.resolve("table.json");

  private Released() {}

  /** The lines of a recorded file that are not among the facts. */
  static List<String> missing(Path recorded, Collection<String> facts) throws IOException {
    return Files.readAllLines(recorded).stream().filter(line -> !facts.contains(line)).toList();
  }
}
