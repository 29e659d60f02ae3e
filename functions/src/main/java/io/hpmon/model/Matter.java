package io.hpmon.model;

import io.hpmon.Internal;

/** An alert before it has words: all that says which one it is, and how grave. */
@Internal
public record Matter(AlertType type, String key, String subject, String name, Severity severity) {
  public static Matter of(Finding finding) {
    return new Matter(
        finding.type(), finding.key(), finding.subject(), finding.name(), finding.severity());
  }

  public Matter at(Severity other) {
    return new Matter(type, key, subject, name, other);
  }
}
