package io.hpmon.model.alert;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import java.util.List;
import java.util.stream.Stream;

/**
 * What an alert is about.
 *
 * @param parts what separates alerts of the same type and ARN, such as a group's name
 */
@Internal
public record AlertSubject(String arn, String name, List<String> parts) {
  public static AlertSubject of(Resource resource) {
    return new AlertSubject(resource.arn(), resource.name(), List.of());
  }

  public static AlertSubject of(Scope scope) {
    return new AlertSubject(scope.id(), scope.id(), List.of());
  }

  public AlertSubject withPart(String part) {
    return new AlertSubject(arn, name, Stream.concat(parts.stream(), Stream.of(part)).toList());
  }

  public AlertIdentity identity(AlertType type, Severity severity, Scope scope) {
    return new AlertIdentity(type, key(type, scope), arn, name, severity);
  }

  /** The key includes the scope, since several scopes can see one shared plan. */
  public String key(AlertType type, Scope scope) {
    var key = new StringBuilder(type.label() + "|" + scope.id() + "|" + arn);
    parts.forEach(part -> key.append('|').append(part));
    return key.toString();
  }
}
