package io.hpmon.cli.source;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.util.BufferRecycler;
import io.hpmon.support.Document;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Reads one file of saved output, however the shell encoded it. */
final class SavedFile {
  static final int MAX_MEGABYTES = 20;

  /** A field of SageMaker's in any of the AWS CLI's formats, which shows itself early in a file. */
  static final Pattern OUTPUT =
      Pattern.compile(
          "(?i)(TrainingPlan|Cluster|SchedulerConfig|ComputeQuota|CapacityReservation)(Summaries|Arn)\\\\?\"?"
              + " *[:\\t|]");

  private static final int SAMPLE = 64 * 1024;

  private SavedFile() {}

  static List<Document> documents(Path file) {
    return new Pasted(file, text(file)).documents();
  }

  /** For a file whose name does not say. */
  static boolean looksLikeOutput(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      String start = decode(in.readNBytes(SAMPLE));
      return OUTPUT.matcher(start).find() || start.contains("An error occurred (");
    } catch (CharConversionException notText) {
      return false;
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  static String text(Path file) {
    int limit = MAX_MEGABYTES * 1024 * 1024;
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(limit + 1);
      if (bytes.length > limit) {
        throw new Problem(
            file
                + " is over "
                + MAX_MEGABYTES
                + " MB: save the listing in parts, or check that it is the right file");
      }
      return decode(bytes);
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  private static Problem unreadable(Path file, IOException error) {
    return new Problem("cannot read " + file + ": " + Problem.reason(error));
  }

  /** Windows PowerShell writes UTF-16, and each part that was appended may have its mark. */
  private static String decode(byte[] bytes) throws IOException {
    var context =
        new IOContext(
            StreamReadConstraints.defaults(),
            StreamWriteConstraints.defaults(),
            ErrorReportConfiguration.defaults(),
            new BufferRecycler(),
            ContentReference.unknown(),
            false);
    String encoding =
        new ByteSourceJsonBootstrapper(context, bytes, 0, bytes.length)
            .detectEncoding()
            .getJavaName();
    return new String(bytes, encoding).replace("\uFEFF", "");
  }
}
