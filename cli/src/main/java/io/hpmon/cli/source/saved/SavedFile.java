package io.hpmon.cli.source.saved;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.hpmon.Internal;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Reads the text of a saved file, in whichever Unicode encoding the shell wrote it. */
@Internal
public final class SavedFile {
  private static final int MAX_MEGABYTES = 20;
  private static final int SAMPLE_BYTES = 64 * 1024;

  /** A field name that appears early in AWS's output, in any of the AWS CLI's formats. */
  static final Pattern AWS_FIELD =
      Pattern.compile(
          "(?i)((TrainingPlan|Cluster|SchedulerConfig|ComputeQuota|CapacityReservation)(Summaries|Arn)|CapacityReservations)\\\\?\"?"
              + " *[:\\t|]");

  /** With this feature off, Jackson reads every encoding through a {@link Reader}, UTF-8 too. */
  private static final JsonFactory DECODER =
      JsonFactory.builder().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES).build();

  private SavedFile() {}

  /** Whether the file starts like a result or an error of the AWS CLI. */
  public static boolean looksLikeOutput(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      String start = decode(in.readNBytes(SAMPLE_BYTES));
      return AWS_FIELD.matcher(start).find() || start.contains("An error occurred (");
    } catch (CharConversionException notText) {
      return false;
    }
  }

  public static String text(Path file) throws IOException {
    int limit = MAX_MEGABYTES * 1024 * 1024;
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(limit + 1);
      if (bytes.length > limit) {
        throw new BadFileException(
            file
                + " is over "
                + MAX_MEGABYTES
                + " MB: save the listing in parts, or check that it is the right file");
      }
      return decode(bytes);
    }
  }

  /** Windows PowerShell writes UTF-16, and may add a byte order mark each time it appends. */
  private static String decode(byte[] bytes) throws IOException {
    try (JsonParser parser = DECODER.createParser(bytes)) {
      var text = new StringWriter(bytes.length);
      ((Reader) parser.getInputSource()).transferTo(text);
      return text.toString().replace("\uFEFF", "");
    }
  }
}
