package io.hpmon.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.Internal;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;

/** Keeps text from outside from acting as anything but text. */
public final class Text {
  private Text() {}

  /** One line, with no control character, terminal escape or change of writing direction. */
  public static String line(String text) {
    var clean = new StringBuilder(text.length());
    text.codePoints().forEach(point -> clean.appendCodePoint(harmless(point) ? point : ' '));
    return clean.toString();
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
    return words.stream()
        .map(
            word ->
                word.matches("[\\w@%+=:,./-]+")
                    ? word
                    : "'" + line(word).replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }

  /** The name or id that an ARN ends in. */
  public static String endOfArn(String arn) {
    return arn.substring(arn.lastIndexOf('/') + 1);
  }

  public static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }

  /** 32 hex digits that stand for {@code text}. */
  public static String hash(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)), 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static boolean harmless(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      default ->
          !(point >= 0x202A && point <= 0x202E)
              && !(point >= 0x2066 && point <= 0x2069)
              && point != 0x061C
              && point != 0x200E
              && point != 0x200F;
    };
  }
}
