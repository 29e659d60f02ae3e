package io.hpmon.cli.source.saved;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.hpmon.Internal;
import io.hpmon.model.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Checks the JSON of one file before it is loaded. A small value such as {} needs fifty times its
 * size in memory, so the limit on a file's size is not enough.
 */
@Internal
public final class SavedJson {
  private static final int MAX_NESTING = 32;
  private static final int MAX_VALUES = 500_000;
  private static final int MAX_CONTAINERS = 150_000;

  private final Path file;
  private final int maxListLength;
  private int values;
  private int containers;

  public SavedJson(Path file, int maxListLength) {
    this.file = file;
    this.maxListLength = maxListLength;
  }

  public static JsonFactory parsers() {
    return JsonFactory.builder()
        .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build())
        .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
        .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
        .build();
  }

  /** Reads past the parser's next value, and refuses it if the file has too many by then. */
  public void count(JsonParser parser) throws IOException {
    for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
      if (token.isStructStart() && ++containers > MAX_CONTAINERS) {
        throw tooMany(MAX_CONTAINERS, "JSON objects and lists");
      } else if ((token.isStructStart() || token.isScalarValue()) && ++values > MAX_VALUES) {
        throw tooMany(MAX_VALUES, "JSON values");
      } else if (parser.getParsingContext().inArray()
          && parser.getParsingContext().getEntryCount() > maxListLength) {
        throw tooMany(maxListLength, "entries in one list");
      } else if (parser.getParsingContext().inRoot()) {
        return;
      }
    }
  }

  /** {@code firstLine} is the line of the file at which the parser began. */
  public BadFileException refusal(JsonProcessingException error, long firstLine) {
    if (error instanceof StreamConstraintsException) {
      return new BadFileException(
          file
              + " is nested more than "
              + MAX_NESTING
              + " levels deep, or has an extremely long number, key or text. AWS sends neither, so"
              + " save the file again");
    }
    String where = "";
    if (error.getLocation() != null) {
      long line = firstLine + error.getLocation().getLineNr() - 1;
      String reason = error.getOriginalMessage().split(" \\(|:", 2)[0];
      where = " at line " + line + " (" + Text.clip(reason, 200) + ")";
    }
    return new BadFileException(
        file + " is not valid JSON" + where + ": save it again, whole and unedited");
  }

  BadFileException tooMany(int limit, String things) {
    return new BadFileException(
        String.format(
            Locale.ROOT,
            "%s has more than %,d %s, which is the limit: check that it is the right file",
            file,
            limit,
            things));
  }
}
