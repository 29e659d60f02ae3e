package io.hpmon.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.Internal;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes text from outside safe to show in a terminal, a message or a shell command. */
public final class Text {
  /** Control characters, lone surrogates, line breaks and marks that set the writing direction. */
  private static final Pattern UNSAFE =
      Pattern.compile(
          "[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069\\u061C\\u200E\\u200F]");

  private Text() {}

  /** One line, with no control character, terminal escape or change of writing direction. */
  public static String line(String text) {
    return UNSAFE.matcher(text).replaceAll(" ");
  }

  /** At most {@code limit} chars, ending in an ellipsis if it was cut. */
  public static String clip(String text, int limit) {
    if (text.length() <= limit) {
      return text;
    }
    int end = limit - 3;
    return text.substring(0, Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end)
        + "...";
  }

  /** One line to paste into a POSIX shell, in which each word stays one word. */
  @Internal
  public static String command(List<String> words) {
    return words.stream().map(Text::quoted).collect(Collectors.joining(" "));
  }

  private static String quoted(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + line(word).replace("'", "'\\''") + "'";
  }

  /** The name or id that an ARN ends in. */
  public static String endOfArn(String arn) {
    return arn.substring(arn.lastIndexOf('/') + 1);
  }

  public static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }

  /** The first 32 hex digits of the text's SHA-256. */
  public static String hash(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)), 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
