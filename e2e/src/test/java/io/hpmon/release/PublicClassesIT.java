package io.hpmon.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.Hpmon;
import io.hpmon.model.Alert;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Today's jars against the release's classes. */
class PublicClassesIT {
  /** New types that other programs may use, by binary name. Each stays compatible for good. */
  private static final Set<String> OFFERED = Set.of();

  private static final Path FUNCTIONS = jarOf(Alert.class);
  private static final Path CLI = jarOf(Hpmon.class);
  private static final Api API = new Api(Released.CLASSES, List.of(FUNCTIONS, CLI));

  @Test
  void whatWasBuiltOnTheReleaseStillLinksAndCompiles() {
    assertThat(API.breaks()).isEmpty();
  }

  @Test
  void everyNewPublicTypeIsInternalOrOfferedOnPurpose() {
    assertThat(API.undeclared(OFFERED)).as("mark each @Internal, or add it to OFFERED").isEmpty();
  }

  @Test
  void leavingOutEitherModuleIsABreak() {
    assertThat(new Api(Released.CLASSES, List.of(FUNCTIONS)).breaks())
        .contains("io.hpmon.cli.Hpmon CLASS_REMOVED");
    assertThat(new Api(Released.CLASSES, List.of(CLI)).breaks())
        .contains("io.hpmon.model.Alert CLASS_REMOVED");
  }

  private static Path jarOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
