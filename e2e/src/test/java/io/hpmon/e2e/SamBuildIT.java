package io.hpmon.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SamBuildIT {
  @TempDir private Path folder;

  /**
   * sam build copies functions/ alone and builds it. The test that is planted here cannot be
   * compiled, so the build passes only if it skips tests.
   */
  @Test
  void theFunctionsFolderBuildsAloneAndSkipsItsTests() throws Exception {
    Path functions = Files.createDirectories(folder.resolve("functions"));
    Files.copy(Template.ROOT.resolve("functions/pom.xml"), functions.resolve("pom.xml"));
    Files.writeString(
        Files.createDirectories(functions.resolve("src/test/java")).resolve("BrokenTest.java"),
        "not Java");
    Path log = folder.resolve("maven.log");

    int code =
        new ProcessBuilder(
                "mvn",
                "-B",
                "--offline",
                "-Dmaven.repo.local=" + System.getProperty("localRepository"),
                "package")
            .directory(functions.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start()
            .waitFor();

    assertThat(Files.readString(log)).contains("Tests are skipped");
    assertThat(code).isZero();
  }
}
