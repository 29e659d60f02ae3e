package io.hpmon.testing;

import java.util.regex.Pattern;

/** Words of the code that readers do not know, and that must not appear in text for people. */
public final class Jargon {
  /** Does not match inside a name, such as monitor.blind, --scope or EmptyScopeMinutes. */
  private static final Pattern WORD =
      Pattern.compile(
          "(?i)(?<!\\w|\\w\\.|--)(scope[sd]?|fleets?|blind(ness)?|mend(s|ed|ing)?"
              + "|laps(e[sd]?|ing)|seams?)\\b");

  private Jargon() {}

  public static boolean isIn(String text) {
    return WORD.matcher(text).find();
  }
}
