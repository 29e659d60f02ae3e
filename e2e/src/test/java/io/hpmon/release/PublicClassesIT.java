package io.hpmon.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.Hpmon;
import io.hpmon.model.Alert;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Compares today's jars with the classes of each release. */
class PublicClassesIT {
  /**
   * The binary names of new types that other programs may use. Once released, they cannot change.
   */
  private static final Set<String> OFFERED = Set.of();

  private static final Path FUNCTIONS = jarOf(Alert.class);
  private static final Path CLI = jarOf(Hpmon.class);

  @EachRelease
  void whatWasBuiltOnTheReleaseStillLinksAndCompiles(Release release) {
    assertThat(compare(release, FUNCTIONS, CLI).breaks()).isEmpty();
  }

  @EachRelease
  void everyNewPublicTypeIsInternalOrOfferedOnPurpose(Release release) {
    assertThat(compare(release, FUNCTIONS, CLI).undeclared(OFFERED))
        .as("mark each @Internal, or add it to OFFERED")
        .isEmpty();
  }

  @EachRelease
  void leavingOutEitherModuleIsABreak(Release release) {
    assertThat(compare(release, FUNCTIONS).breaks()).contains("io.hpmon.cli.Hpmon CLASS_REMOVED");
    assertThat(compare(release, CLI).breaks()).contains("io.hpmon.model.Alert CLASS_REMOVED");
  }

  private static ApiComparison compare(Release release, Path... today) {
    return new ApiComparison(release.classes(), List.of(today));
  }

  private static Path jarOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
