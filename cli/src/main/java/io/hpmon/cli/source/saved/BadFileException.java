package io.hpmon.cli.source.saved;

import io.hpmon.Internal;
import java.io.IOException;
import java.nio.file.Path;

/** A file whose content cannot be used. The message is for the user, and names the file. */
@Internal
public final class BadFileException extends IOException {
  public BadFileException(String message) {
    super(message);
  }

  public static BadFileException noResources(Path path) {
    return new BadFileException(
        path
            + " has no clusters, cluster policies, quotas, training plans or reservations: save the"
            + " whole JSON of aws sagemaker list-* or describe-*, or of aws ec2"
            + " describe-capacity-reservations");
  }
}
