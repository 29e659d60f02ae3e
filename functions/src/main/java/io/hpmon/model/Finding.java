package io.hpmon.model;

import io.hpmon.Internal;
import java.util.List;
import java.util.Map;

/**
 * The content of an alert, as text and as data.
 *
 * @param summary one line per statement
 * @param nextSteps each is a sentence, with any command on a second line
 */
public record Finding(
    AlertType type,
    String key,
    String subject,
    String name,
    Severity severity,
    String title,
    String summary,
    List<String> nextSteps,
    Map<String, Object> details,
    Audience audience) {

  public Finding at(Severity severity) {
    return new Finding(
        type, key, subject, name, severity, title, summary, nextSteps, details, audience);
  }

  @Internal
  public Finding with(Audience other) {
    return new Finding(
        type, key, subject, name, severity, title, summary, nextSteps, details, other);
  }

  public Finding reworded(
      String title, String summary, List<String> nextSteps, Map<String, Object> details) {
    return new Finding(
        type, key, subject, name, severity, title, summary, nextSteps, details, audience);
  }
}
