package io.hpmon.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/** The files that bin/record-release wrote for one release. Nobody edits them by hand. */
record Release(Path folder) {
  static List<Release> all() throws IOException {
    try (var folders = Files.list(Path.of("src/test/resources/released"))) {
      List<Release> releases =
          folders.filter(Files::isDirectory).sorted().map(Release::new).toList();
      assertThat(releases).isNotEmpty();
      return releases;
    }
  }

  Path classes() {
    return folder.resolve("classes.jar");
  }

  Path contract() {
    return folder.resolve("contract.txt");
  }

  Path storedNames() {
    return folder.resolve("stored-names.txt");
  }

  Path table() {
    return folder.resolve("table.json");
  }

  /** A new instance of the scenario that the release was recorded with. */
  Scenario scenario() throws IOException {
    return Scenario.named(Files.readString(folder.resolve("scenario.txt")).strip());
  }

  /** The lines of a recorded file that are not among the facts. */
  static List<String> missing(Path recorded, Collection<String> facts) throws IOException {
    return Files.readAllLines(recorded).stream().filter(line -> !facts.contains(line)).toList();
  }

  @Override
  public String toString() {
    return folder.getFileName().toString();
  }
}
