package io.hpmon.cli.source;

import io.hpmon.Internal;
import io.hpmon.cli.source.capture.Capture;
import io.hpmon.cli.source.capture.CaptureFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Finds out whether {@code --from} names a capture, and reads it. */
@Internal
public final class SavedCapture {
  private SavedCapture() {}

  /** Empty unless the only path is a capture. {@link SavedOutput} refuses one among others. */
  public static Optional<Capture> read(List<Path> paths) {
    if (paths.size() != 1 || !new CaptureFolder(paths.get(0)).holdsACapture()) {
      return Optional.empty();
    }
    try {
      return Optional.of(new CaptureFolder(paths.get(0)).read());
    } catch (IOException e) {
      throw Problem.cannotRead(paths.get(0), e);
    }
  }

  /** A capture has its own time and parameters, so it cannot be combined with other files. */
  static void refuseIfPartOfOne(Path file) {
    if (file.endsWith(CaptureFolder.SUMMARY)) {
      throw new Problem(
          file + " belongs to a capture. Give its folder to --from, with no other file or folder");
    }
  }
}
