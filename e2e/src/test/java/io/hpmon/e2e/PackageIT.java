package io.hpmon.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.source.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs bin/package, and uses what it writes in a folder outside the checkout. */
class PackageIT {
  private static final String SCRIPT = Template.ROOT.resolve("bin/package").toString();

  @TempDir private static Path outside;
  private static Path folder;

  private record Run(int code, String output) {}

  private static Run run(String... command) throws Exception {
    Process process =
        new ProcessBuilder(command).directory(outside.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), output);
  }

  @BeforeAll
  static void build() throws Exception {
    folder = outside.resolve("the package");
    Run run = run(SCRIPT, "the package");
    assertThat(run.code()).as(run.output()).isZero();
  }

  @Test
  void theLauncherRunsTheDemoThroughALink() throws Exception {
    String link =
        Files.createSymbolicLink(outside.resolve("hpmon"), folder.resolve("hpmon")).toString();
    assertThat(run(link, "--version").output()).contains("hpmon " + Version.CURRENT);
    Run demo = run(link, "demo");
    assertThat(demo.output()).contains("llm-pretrain");
    assertThat(demo.code()).isZero();
  }

  @Test
  void theTemplateDiffersOnlyInNamingTheZipForEachFunction() throws Exception {
    String packaged = Files.readString(folder.resolve("template.yaml"));
    // The AWS CLI uploads the whole folder for a function that has no CodeUri of its own.
    var template =
        new Template(folder.resolve("template.yaml").toString(), Map.of("Regions", "us-east-1"));
    assertThat(template.ofType("AWS::Serverless::Function"))
        .map(id -> template.properties(id).text("CodeUri"))
        .containsOnly("functions.zip");
    assertThat(packaged.replace("CodeUri: functions.zip", "CodeUri: functions/"))
        .isEqualTo(Files.readString(Template.ROOT.resolve("template.yaml")));
    assertThat(folder.resolve("member-role.yaml"))
        .hasSameTextualContentAs(Template.ROOT.resolve("member-role.yaml"));
  }

  @Test
  void theZipHasEveryHandlerAndExactlyTheLibrariesThatTheHandlersAreTestedWith() throws Exception {
    List<String> entries;
    try (var zip = new ZipFile(folder.resolve("functions.zip").toFile())) {
      entries = zip.stream().map(ZipEntry::getName).toList();
    }
    Template template = Template.with(Map.of("Regions", "us-east-1"));
    assertThat(template.ofType("AWS::Serverless::Function"))
        .hasSize(4)
        .map(
            id ->
                template.properties(id).text("Handler").replaceAll("::.*", "").replace('.', '/')
                    + ".class")
        .isSubsetOf(entries);
    String classpath =
        Files.readString(Template.ROOT.resolve("functions/target/runtime.classpath"));
    assertThat(entries)
        .filteredOn(name -> name.endsWith(".jar"))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(classpath.strip().split(":"))
                .map(jar -> "lib/" + Path.of(jar).getFileName())
                .toList());
  }

  @Test
  void nothingOfTheUsersIsOverwritten() throws Exception {
    Path other = Files.createDirectories(outside.resolve("other"));
    Files.writeString(other.resolve("template.yaml"), "mine");
    Run refused = run(SCRIPT, "other");
    assertThat(refused.code()).isOne();
    assertThat(refused.output()).contains("other is not empty");
    assertThat(other.resolve("template.yaml")).hasContent("mine");

    Files.writeString(folder.resolve("samconfig.toml"), "# edited");
    assertThat(run(SCRIPT, "the package").code()).isZero();
    assertThat(folder.resolve("samconfig.toml")).hasContent("# edited");
  }
}
