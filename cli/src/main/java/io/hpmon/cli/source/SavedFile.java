package io.hpmon.cli.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.jr.ob.JSON;
import io.hpmon.model.Text;
import io.hpmon.support.Document;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Reads one file of AWS CLI output, however the shell encoded it. */
final class SavedFile {
  static final int MAX_MEGABYTES = 20;
  static final int MAX_NESTING = 32;

  private static final JsonFactory PARSERS =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build())
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  private SavedFile() {}

  /**
   * The JSON objects in it: one, several appended with {@code >>}, or an array from {@code
   * --query}.
   */
  static List<Document> documents(Path file) {
    String text = decode(bytes(file)).strip();
    if (!text.startsWith("{") && !text.startsWith("[")) {
      throw new Problem(file + " " + notJson(text));
    }
    var documents = new ArrayList<Document>();
    try (JsonParser parser = PARSERS.createParser(text)) {
      while (parser.nextToken() != null) {
        Object value = JSON.std.anyFrom(parser);
        for (Object item :
            value instanceof List<?> list ? list : Collections.singletonList(value)) {
          documents.add(item instanceof Map<?, ?> map ? Document.of(map) : Document.EMPTY);
        }
      }
    } catch (StreamConstraintsException e) {
      throw new Problem(
          file
              + " is nested more than "
              + MAX_NESTING
              + " levels deep, or has an outsize value, as no AWS CLI output does: save it again");
    } catch (IOException e) {
      String where =
          e instanceof JsonProcessingException json && json.getLocation() != null
              ? " at line "
                  + json.getLocation().getLineNr()
                  + " ("
                  + json.getOriginalMessage().split(" \\(|:", 2)[0]
                  + ")"
              : "";
      throw new Problem(
          file + " is not valid JSON" + where + ": save it again, whole and unedited");
    }
    return documents;
  }

  private static byte[] bytes(Path file) {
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
      return bytes;
    } catch (IOException e) {
      throw new Problem("cannot read " + file + ": " + Problem.reason(e));
    }
  }

  /** Windows PowerShell writes UTF-16, and cmd.exe its code page. */
  private static String decode(byte[] bytes) {
    String text;
    if (bytes.length > 1 && (bytes[0] == (byte) 0xFF || bytes[1] == 0)) {
      text = new String(bytes, StandardCharsets.UTF_16LE);
    } else if (bytes.length > 1 && (bytes[0] == (byte) 0xFE || bytes[0] == 0)) {
      text = new String(bytes, StandardCharsets.UTF_16BE);
    } else {
      try {
        text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      } catch (CharacterCodingException e) {
        text = new String(bytes, Charset.forName("windows-1252"));
      }
    }
    return text.replace("\uFEFF", "");
  }

  private static String notJson(String text) {
    if (text.isEmpty()) {
      return "is empty: the command that was to fill it may have failed";
    }
    String first = text.lines().findFirst().orElse("");
    if (first.contains("An error occurred")) {
      return "holds an error from the AWS CLI, not its result: " + Text.clip(first, 200);
    }
    String format = "not JSON";
    if (first.matches("[-+|]{10,}")) {
      format = "the AWS CLI's table output";
    } else if (first.contains("\t")) {
      format = "the AWS CLI's text output";
    } else if (first.matches("(- )?\\w+:( .*)?|---")) {
      format = "YAML";
    }
    return "is " + format + ": save it again with --output json";
  }
}
