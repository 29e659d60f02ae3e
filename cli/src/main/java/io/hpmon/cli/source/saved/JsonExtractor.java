package io.hpmon.cli.source.saved;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.jr.ob.JSON;
import io.hpmon.model.Text;
import io.hpmon.support.Document;
import java.io.IOException;
import java.nio.CharBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the JSON in what someone saved or pasted: one value, several appended with {@code >>}, or
 * an array from {@code --query}. Shell commands, prompts and Markdown around the JSON are skipped.
 * Any other text is an error, because it could be output that would otherwise be missed.
 */
final class JsonExtractor {
  private static final int MAX_TEXT_LINES = 100_000;
  private static final JsonFactory PARSERS = SavedJson.parsers();

  /** A bracket followed by anything else starts a prompt or a link, such as [me@host ~]$. */
  private static final Pattern JSON_START = Pattern.compile("\\{|\\[(?=\\s*[\\[\\]{\"])");

  /** JSON that follows other text on its line, unless it is a command's quoted argument. */
  private static final Pattern JSON_AFTER_TEXT =
      Pattern.compile("(?<!['\"])(\\[ *)?\\{ *(\"|$)|\\[$");

  private static final Pattern MARKDOWN_FENCE = Pattern.compile("```|~~~");
  private static final Pattern AWS_COMMAND =
      Pattern.compile(
          "\\baws(\\.exe|\\.cmd)? +(--|(sagemaker|ec2)\\b|[\\\\`^]$)|\\bGet-(SM|EC2)\\w");
  private static final Pattern PROMPT =
      Pattern.compile("^[$#%>❯➜]( |$)|^##|^//|^`+$|^\\S.{0,200}[$#>]$| %$");
  private static final Pattern AWS_ERROR =
      Pattern.compile(
          "An error occurred|^aws: |^Error\\b|^Unable to |^Could not connect|^Get-(SM|EC2)\\w+ ?:");

  private final Path file;
  private final CharBuffer text;
  private final SavedJson limits;
  private final List<Document> documents = new ArrayList<>();

  JsonExtractor(Path file, String text) {
    this.file = file;
    // Regular expressions and the JSON parser share this one copy of the text.
    this.text = CharBuffer.wrap(text.toCharArray());
    this.limits = new SavedJson(file, Integer.MAX_VALUE);
  }

  List<Document> documents() throws IOException {
    boolean markdown = MARKDOWN_FENCE.matcher(text).find();
    boolean continued = false;
    int values = 0;
    int commands = 0;
    int textLines = 0;
    TextLine line = TextLine.NONE;
    for (int at = 0; at < text.length(); ) {
      if (Character.isWhitespace(text.charAt(at))) {
        at++;
      } else if (JSON_START.matcher(text).region(at, text.length()).lookingAt()) {
        at = readValue(at);
        values++;
        continued = false;
      } else {
        if (++textLines > MAX_TEXT_LINES) {
          throw limits.tooMany(MAX_TEXT_LINES, "pieces of text outside the JSON");
        }
        line = at < line.end() ? line : TextLine.from(text, at);
        Matcher json = JSON_AFTER_TEXT.matcher(text).region(at, line.end());
        int end = json.find() && json.start() > at ? json.start() : line.end();
        String outsideJson = text.subSequence(at, end).toString();
        String start = Text.clip(outsideJson.strip(), 1000);
        boolean command = AWS_COMMAND.matcher(start).find();
        if (AWS_ERROR.matcher(start).find()) {
          throw new BadFileException(
              file + " holds an error from the AWS CLI, not its result: " + Text.clip(start, 200));
        }
        if (!command
            && !continued
            && (SavedFile.AWS_FIELD.matcher(outsideJson).find()
                || !(markdown || PROMPT.matcher(start).find()))) {
          throw notJson(text.subSequence(at, line.end()).toString(), lineNumberAt(at));
        }
        commands += command && !continued && line.lastRedirect() < at ? 1 : 0;
        continued = line.continues(text, at);
        at = end;
      }
    }
    if (values < Math.max(1, commands)) {
      throw new BadFileException(
          file
              + (values + textLines == 0 ? " is empty" : " holds no output for a command")
              + ": the command that wrote it may have failed");
    }
    return documents;
  }

  /** Reads one JSON value, and returns the position after it. */
  private int readValue(int from) throws IOException {
    try (JsonParser counter = parserAt(from)) {
      limits.count(counter);
    } catch (JsonProcessingException e) {
      throw limits.refusal(e, lineNumberAt(from));
    }
    try (JsonParser parser = parserAt(from)) {
      Object value = ResponseNormalizer.unwrapped(requireNonNull(JSON.std.anyFrom(parser)));
      for (Object item : value instanceof List<?> list ? list : Collections.singletonList(value)) {
        documents.add(item instanceof Map<?, ?> map ? Document.of(map) : Document.EMPTY);
      }
      return from + (int) parser.currentTokenLocation().getCharOffset() + 1;
    } catch (JsonProcessingException e) {
      throw limits.refusal(e, lineNumberAt(from));
    }
  }

  private JsonParser parserAt(int from) throws IOException {
    return PARSERS.createParser(text.array(), from, text.length() - from);
  }

  private long lineNumberAt(int at) {
    return text.subSequence(0, at + 1).toString().lines().count();
  }

  private BadFileException notJson(String first, long line) {
    String format;
    if (first.matches("[-+|]{10,}")) {
      format = "the AWS CLI's table output";
    } else if (first.contains("\t")) {
      format = "the AWS CLI's text output";
    } else if (first.matches("(- )?\\w+:( .*)?|---")) {
      format = "YAML";
    } else if (first.matches("\\w+ +: .*")) {
      return new BadFileException(
          file + " is PowerShell's list format: add | ConvertTo-Json -Depth 10");
    } else {
      return new BadFileException(
          "%s is not JSON at line %s (%s): remove that text, or save it again with --output json"
              .formatted(file, line, Text.clip(first, 60)));
    }
    String where = line == 1 ? "" : ", at line " + line + ",";
    return new BadFileException(
        file + where + " is " + format + ": save it again with --output json");
  }
}
