package io.hpmon;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.hpmon.support.Tasks;
import io.hpmon.support.Time;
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
    for (String name :
        List.of(
            "lambda", "aws", "poll", "delivery", "triage", "rules", "cost", "support", "model")) {
      layers = layers.layer(name).definedBy("io.hpmon." + name + "..");
    }
    layers
        .whereLayer("aws")
        .mayOnlyAccessLayers("poll", "delivery", "support", "model")
        .whereLayer("poll")
        .mayOnlyAccessLayers("delivery", "triage", "rules", "cost", "support", "model")
        .whereLayer("delivery")
        .mayOnlyAccessLayers("support", "model")
        .whereLayer("rules")
        .mayOnlyAccessLayers("triage", "cost", "support", "model")
        .whereLayer("cost")
        .mayOnlyAccessLayers("model")
        .whereLayer("triage")
        .mayOnlyAccessLayers("rules", "model")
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
        .resideOutsideOfPackages("io.hpmon.aws..", "io.hpmon.lambda")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("software.amazon..", "com.amazonaws..")
        .check(CODE);
  }

  @Test
  void onlyTheEvaluationKnowsBothTheKindsAndTriage() {
    noClasses()
        .that()
        .resideInAPackage("io.hpmon.rules.*")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.hpmon.triage", "io.hpmon.rules")
        .check(CODE);
    noClasses()
        .that()
        .resideInAPackage("io.hpmon.triage")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "io.hpmon.rules", "io.hpmon.rules.(plan|capacity|cluster|governance|monitor)")
        .check(CODE);
  }

  @Test
  void aKindKnowsNoOtherKindsRules() {
    slices()
        .matching("io.hpmon.rules.(plan|capacity|cluster|governance|monitor)")
        .should()
        .notDependOnEachOther()
        .check(CODE);
  }

  @Test
  void whateverCatchesAnExceptionLogsItOrThrowsAnother() {
    var catching =
        CODE.stream()
            .flatMap(type -> type.getCodeUnits().stream())
            .filter(
                unit ->
                    unit.getTryCatchBlocks().stream()
                        .flatMap(block -> block.getCaughtThrowables().stream())
                        .anyMatch(caught -> caught.getName().endsWith("Exception")))
            .toList();
    assertThat(catching).hasSizeGreaterThan(15);
    assertThat(catching)
        .filteredOn(
            unit ->
                unit.getCallsFromSelf().stream()
                    .noneMatch(
                        call ->
                            call.getTarget()
                                .getFullName()
                                .matches(
                                    ".*(Exception\\.<init>|Caught\\.log|Errors\\.reading)\\(.*")))
        // It throws again what the job threw.
        .filteredOn(unit -> !unit.getOwner().getName().startsWith(Tasks.class.getName()))
        .isEmpty();
  }

  @Test
  void rulesHaveNoClockAndNoIo() {
    noClasses()
        .that()
        .resideInAnyPackage("io.hpmon.rules..", "io.hpmon.triage")
        .should()
        .callMethod(Instant.class, "now")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(System.class, java.time.Clock.class, Time.class, Tasks.class)
        .orShould()
        .dependOnClassesThat()
        .resideInAnyPackage("java.io..", "java.nio.file..", "java.net..")
        .check(CODE);
  }
}
