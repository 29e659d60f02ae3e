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
 * an array from {@code --query}. Only commands, prompts and Markdown may stand around it, since any
 * other text may be output that would go unread.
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

  /** A bracket before a letter begins a prompt or a link. */
  private static final Pattern VALUE = Pattern.compile("\\{|\\[(?![A-Za-z])");

  private static final Pattern FENCE = Pattern.compile("(?m)^ *(```|~~~)");
  private static final Pattern COMMAND =
      Pattern.compile(
          "\\baws(\\.exe|\\.cmd)? +(--|sagemaker\\b|[\\\\`^]$)|\\bGet-SM\\w|^[$#%>❯➜]( |$)|^##|^\\S.{0,200}[$#>]$| %$");
  private static final Pattern CONTINUED = Pattern.compile("(\\\\| [`^|])$");
  private static final Pattern FAILURE =
      Pattern.compile(
          "An error occurred|^aws: (error:|\\[ERROR])|^Unable to locate credentials|^Could not connect to|^Get-SM\\w+ ?:");

  private final Path file;
  private final String text;
  private final List<Document> documents = new ArrayList<>();

  Pasted(Path file, String text) {
    this.file = file;
    this.text = text;
  }

  List<Document> documents() {
    boolean markdown = FENCE.matcher(text).find();
    boolean fenced = false;
    boolean continued = false;
    boolean anyValue = false;
    char[] chars = text.toCharArray();
    Matcher line = LINE.matcher(text);
    for (int at = 0; at < chars.length; ) {
      if (Character.isWhitespace(chars[at])) {
        at++;
      } else if (VALUE.matcher(text).region(at, chars.length).lookingAt()) {
        at = value(chars, at);
        anyValue = true;
        continued = false;
      } else {
        line.find(at);
        String words = line.group().strip();
        if (FAILURE.matcher(words).find()) {
          throw new Problem(
              file + " holds an error from the AWS CLI, not its result: " + Text.clip(words, 200));
        } else if (FENCE.matcher(words).lookingAt()) {
          fenced = !fenced;
        } else if (!continued
            && !COMMAND.matcher(Text.clip(words, 1000)).find()
            && (fenced || !markdown)) {
          throw anyValue
              ? invalid(" at line " + lineOf(at) + " (other text follows the output)")
              : notJson(words);
        }
        continued = CONTINUED.matcher(words).find();
        at = line.end();
      }
    }
    if (!anyValue) {
      throw new Problem(
          file
              + (text.isBlank() ? " is empty" : " holds no output")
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

  private Problem notJson(String first) {
    String format = "not JSON";
    if (first.matches("[-+|]{10,}")) {
      format = "the AWS CLI's table output";
    } else if (first.contains("\t")) {
      format = "the AWS CLI's text output";
    } else if (first.matches("(- )?\\w+:(.*)?|---")) {
      format = "YAML";
    } else if (first.matches("\\w+ +: .*")) {
      return new Problem(file + " is PowerShell's list format: add | ConvertTo-Json -Depth 10");
    }
    return new Problem(file + " is " + format + ": save it again with --output json");
  }
}
