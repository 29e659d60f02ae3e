package io.hpmon.delivery.destination;

import io.hpmon.Internal;

/** Replaces the characters that a chat would read as markup with others that look like them. */
@Internal
public final class ChatMarkup {
  private ChatMarkup() {}

  /** Disarms styles, Markdown links and mentions by name. The caller must escape angle brackets. */
  public static String withoutStyles(String text) {
    return text.replace('@', '＠')
        .replace('`', '\'')
        .replace('*', '∗')
        .replace('~', '∼')
        .replace("](", "] (")
        .replaceAll("(?<![\\p{Alnum}])_|_(?![\\p{Alnum}])", "＿");
  }
}
