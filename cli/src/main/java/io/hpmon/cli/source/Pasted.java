package io.hpmon.cli.source;

import static java.util.Objects.requireNonNull;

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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the JSON in what someone saved or pasted: one value, several appended with {@code >>}, or
 * an array from {@code --query}. Only commands, prompts and Markdown may stand around it, and none
 * of them may look like output or an error.
 */
final class Pasted {
  static final int MAX_NESTING = 32;

  private static final JsonFactory PARSERS =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build())
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  private static final Pattern LINE = Pattern.compile("\\S.*");

  /** Any other bracket begins a prompt or a link. */
  private static final Pattern VALUE = Pattern.compile("\\{|\\[(?=\\s*[\\[\\]{\"])");

  /** After other text on its line, and not as a command's quoted argument. */
  private static final Pattern LATER_VALUE = Pattern.compile("(?<!['\"])(\\[ *)?\\{ *(\"|$)|\\[$");

  private static final Pattern FENCE = Pattern.compile("```|~~~");
  private static final Pattern CALL =
      Pattern.compile("\\baws(\\.exe|\\.cmd)? +(--|sagemaker\\b|[\\\\`^]$)|\\bGet-SM\\w");
  private static final Pattern PROMPT =
      Pattern.compile("^[$#%>❯➜]( |$)|^##|^//|^`+$|^\\S.{0,200}[$#>]$| %$");
  private static final Pattern CONTINUED = Pattern.compile("(\\\\| [`^|])$");
  private static final Pattern FAILURE =
      Pattern.compile(
          "An error occurred|^aws: |^Error\\b|^Unable to |^Could not connect|^Get-SM\\w+ ?:");

  private final Path file;
  private final String text;
  private final List<Document> documents = new ArrayList<>();

  Pasted(Path file, String text) {
    this.file = file;
    this.text = text;
  }

  List<Document> documents() {
    boolean markdown = FENCE.matcher(text).find();
    boolean continued = false;
    int values = 0;
    int calls = 0;
    char[] chars = text.toCharArray();
    Matcher line = LINE.matcher(text);
    for (int at = 0; at < chars.length; ) {
      if (Character.isWhitespace(chars[at])) {
        at++;
      } else if (VALUE.matcher(text).region(at, chars.length).lookingAt()) {
        at = value(chars, at);
        values++;
        continued = false;
      } else {
        line.find(at);
        String words = line.group().strip();
        Matcher later = LATER_VALUE.matcher(words);
        String around =
            later.find() && later.start() > 0 ? words.substring(0, later.start()) : words;
        String start = Text.clip(around.strip(), 1000);
        boolean call = CALL.matcher(start).find();
        if (FAILURE.matcher(start).find()) {
          throw new Problem(
              file + " holds an error from the AWS CLI, not its result: " + Text.clip(start, 200));
        }
        if (!call
            && !continued
            && (SavedFile.OUTPUT.matcher(around).find()
                || !(markdown || PROMPT.matcher(start).find()))) {
          throw notJson(words, lineOf(at));
        }
        calls += call && !continued && !words.contains(" > ") ? 1 : 0;
        continued = CONTINUED.matcher(words).find();
        at += around.length();
      }
    }
    if (values < Math.max(1, calls)) {
      throw new Problem(
          file
              + (text.isBlank() ? " is empty" : " holds no output for a command")
              + ": the command that was to fill it may have failed");
    }
    return documents;
  }

  /** Returns where the value ends. */
  private int value(char[] chars, int from) {
    try (JsonParser parser = PARSERS.createParser(chars, from, chars.length - from)) {
      Object value = WireForm.unwrapped(requireNonNull(JSON.std.anyFrom(parser)));
      for (Object item : value instanceof List<?> list ? list : Collections.singletonList(value)) {
        documents.add(item instanceof Map<?, ?> map ? Document.of(map) : Document.EMPTY);
      }
      return from + (int) parser.currentTokenLocation().getCharOffset() + 1;
    } catch (StreamConstraintsException e) {
      throw new Problem(
          file
              + " is nested more than "
              + MAX_NESTING
              + " levels deep, or has an outsize value, as no AWS CLI output does: save it again");
    } catch (IOException e) {
      throw invalid(
          e instanceof JsonProcessingException json && json.getLocation() != null
              ? " at line "
                  + (lineOf(from) + json.getLocation().getLineNr() - 1)
                  + " ("
                  + json.getOriginalMessage().split(" \\(|:", 2)[0]
                  + ")"
              : "");
    }
  }

  private long lineOf(int at) {
    return text.substring(0, at + 1).lines().count();
  }

  private Problem invalid(String where) {
    return new Problem(file + " is not valid JSON" + where + ": save it again, whole and unedited");
  }

  private Problem notJson(String first, long line) {
    String format;
    if (first.matches("[-+|]{10,}")) {
      format = "the AWS CLI's table output";
    } else if (first.contains("\t")) {
      format = "the AWS CLI's text output";
    } else if (first.matches("(- )?\\w+:( .*)?|---")) {
      format = "YAML";
    } else if (first.matches("\\w+ +: .*")) {
      return new Problem(file + " is PowerShell's list format: add | ConvertTo-Json -Depth 10");
    } else {
      return new Problem(
          file
              + " is not JSON at line "
              + line
              + " ("
              + Text.clip(first, 60)
              + "): take that text out, or save it again with --output json");
    }
    return new Problem(
        file
            + (line == 1 ? "" : ", at line " + line + ",")
            + " is "
            + format
            + ": save it again with --output json");
  }
}
