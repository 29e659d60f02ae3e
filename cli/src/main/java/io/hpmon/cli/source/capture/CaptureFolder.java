package io.hpmon.cli.source.capture;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import io.hpmon.Internal;
import io.hpmon.cli.source.capture.Capture.Call;
import io.hpmon.cli.source.saved.BadFileException;
import io.hpmon.cli.source.saved.SavedFile;
import io.hpmon.cli.source.saved.SavedJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** A capture on disk: one file for each call, and one that says when and where they were made. */
@Internal
public record CaptureFolder(Path folder) {
  public static final String SUMMARY = "hpmon-capture.json";

  /** No request asks for a page of more than 1,000 entries. */
  private static final int MAX_LIST_LENGTH = 2_000;

  public boolean holdsACapture() {
    return Files.exists(folder.resolve(SUMMARY));
  }

  /** The summary is written last, so a folder that was not finished is not read as a capture. */
  public void write(Capture capture) throws IOException {
    int number = 0;
    for (Call call : capture.calls()) {
      // A file's name has nothing that AWS sent.
      String name =
          String.format(Locale.ROOT, "%05d-%s.json", ++number, call.request().operation());
      write(name, CaptureJson.of(call));
    }
    write(SUMMARY, CaptureJson.summary(capture));
  }

  public Capture read() throws IOException {
    Capture summary = read(folder.resolve(SUMMARY), CaptureJson::withoutCalls);
    var calls = new ArrayList<Call>();
    for (Path file : callFiles()) {
      calls.add(read(file, CaptureJson::call));
    }
    return new Capture(
        summary.scope(), summary.at(), summary.parameters(), summary.redacted(), calls);
  }

  private List<Path> callFiles() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.getFileName().toString().matches("[^.].*\\.json"))
          .filter(file -> !file.endsWith(SUMMARY))
          .sorted()
          .toList();
    }
  }

  /** Characters outside ASCII are escaped, so that printing a file cannot control a terminal. */
  private void write(String name, JsonNode json) throws IOException {
    String text =
        Body.JSON
            .writerWithDefaultPrettyPrinter()
            .with(JsonWriteFeature.ESCAPE_NON_ASCII)
            .writeValueAsString(json);
    Files.writeString(folder.resolve(name), text + "\n", StandardOpenOption.CREATE_NEW);
  }

  private static <T> T read(Path file, Function<JsonNode, T> reader) throws IOException {
    String text = SavedFile.text(file);
    var limits = new SavedJson(file, MAX_LIST_LENGTH);
    try (JsonParser counter = Body.JSON.createParser(text)) {
      limits.count(counter);
      return reader.apply(Body.JSON.readTree(text));
    } catch (JsonProcessingException e) {
      throw limits.refusal(e, 1);
    } catch (IllegalArgumentException e) {
      throw new BadFileException(file + " is not a file of a capture: " + e.getMessage());
    }
  }
}
