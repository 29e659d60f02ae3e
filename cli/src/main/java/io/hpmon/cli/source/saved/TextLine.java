package io.hpmon.cli.source.saved;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The rest of a line that begins with something other than JSON. It is measured once, because text
 * and JSON may alternate many times within it.
 *
 * @param end the position after its last character that is not white space
 * @param lastRedirect the position of its last " > ", or -1
 */
record TextLine(int end, int lastRedirect) {
  static final TextLine NONE = new TextLine(0, -1);

  private static final Pattern LINE = Pattern.compile("\\S.*");
  private static final Pattern REDIRECT = Pattern.compile(" > ");
  private static final Pattern CONTINUATION = Pattern.compile("(\\\\| [`^|])$");

  /** The character at {@code start} must not be white space. */
  static TextLine from(CharSequence text, int start) {
    Matcher line = LINE.matcher(text).region(start, text.length());
    int end = line.lookingAt() ? line.end() : start + 1;
    while (Character.isWhitespace(text.charAt(end - 1))) {
      end--;
    }
    int lastRedirect = -1;
    for (Matcher redirect = REDIRECT.matcher(text).region(start, end); redirect.find(); ) {
      lastRedirect = redirect.start();
    }
    return new TextLine(end, lastRedirect);
  }

  /** Whether a shell would read the next line as part of the text that begins at {@code start}. */
  boolean continues(CharSequence text, int start) {
    return CONTINUATION.matcher(text).region(Math.max(start, end - 2), end).find();
  }
}
