package io.hpmon;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.hpmon");

  @Test
  void importsGoOnlyDownwards() {
    var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String name : List.of("lambda", "aws", "poll", "delivery", "rules", "support", "model")) {
      layers = layers.layer(name).definedBy("io.hpmon." + name);
    }
    layers
        .whereLayer("aws")
        .mayOnlyAccessLayers("poll", "delivery", "support", "model")
        .whereLayer("poll")
        .mayOnlyAccessLayers("delivery", "rules", "support", "model")
        .whereLayer("delivery")
        .mayOnlyAccessLayers("support", "model")
        .whereLayer("rules")
        .mayOnlyAccessLayers("model")
        .whereLayer("support")
        .mayNotAccessAnyLayer()
        .whereLayer("model")
        .mayNotAccessAnyLayer()
        .check(CODE);
  }

  @Test
  void onlyTheEdgeTouchesTheSdk() {
    noClasses()
        .that()
        .resideOutsideOfPackages("io.hpmon.aws", "io.hpmon.lambda")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("software.amazon..", "com.amazonaws..")
        .check(CODE);
  }

  @Test
  void rulesHaveNoClockAndNoIo() {
    noClasses()
        .that()
        .resideInAPackage("io.hpmon.rules")
        .should()
        .callMethod(Instant.class, "now")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(System.class, java.time.Clock.class)
        .orShould()
        .dependOnClassesThat()
        .resideInAnyPackage("java.io..", "java.nio.file..", "java.net..")
        .check(CODE);
  }
}
