package io.hpmon.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

  @Override
  public String toString() {
    return folder.getFileName().toString();
  }
}
