package io.hpmon.cli.source;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.aws.Errors;
import io.hpmon.cli.source.saved.BadFileException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkClientException;

/** An error whose message is for the user: the cause, and the remedy. */
public final class Problem extends RuntimeException {
  @Internal
  public static final String OUT_OF_MEMORY =
      "Java ran out of memory: give it more, as with JAVA_TOOL_OPTIONS=-Xmx2g";

  static final String CHECK_PERMISSIONS =
      "Check your credentials, and the permissions in docs/security.md.";

  public Problem(String message) {
    super(message);
  }

  /** Describes any exception in one line for the user. */
  public static String explain(Exception error) {
    if (error instanceof AwsServiceException aws) {
      String service = aws.awsErrorDetails().serviceName();
      String remedy =
          Errors.denied(aws) ? CHECK_PERMISSIONS : "Check --profile and --region, or try again.";
      return service + " answered " + Errors.describe(aws) + ". " + remedy;
    }
    if (error instanceof SdkClientException) {
      return "cannot reach AWS: " + error.getMessage() + ". Check the network and --region.";
    }
    return requireNonNullElse(error.getMessage(), error.toString());
  }

  @Internal
  public static Problem cannotRead(Path file, IOException error) {
    return new Problem(
        error instanceof BadFileException
            ? explain(error)
            : "cannot read " + file + ": " + reason(error));
  }

  /**
   * Why a file could not be used. For a missing or forbidden file, the JDK's message is only the
   * file's name.
   */
  public static String reason(IOException error) {
    if (error instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    return error instanceof AccessDeniedException
        ? "permission denied"
        : String.valueOf(error.getMessage());
  }
}
