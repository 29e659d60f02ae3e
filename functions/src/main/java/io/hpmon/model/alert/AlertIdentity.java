package io.hpmon.model.alert;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Finding;
import io.hpmon.model.Severity;

/** The fields that identify an alert, and its severity. They are known before its text is. */
@Internal
public record AlertIdentity(
    AlertType type, String key, String subject, String name, Severity severity) {
  public static AlertIdentity of(Finding finding) {
    return new AlertIdentity(
        finding.type(), finding.key(), finding.subject(), finding.name(), finding.severity());
  }

  public AlertIdentity withSeverity(Severity other) {
    return new AlertIdentity(type, key, subject, name, other);
  }
}
