package io.hpmon.model;

import io.hpmon.Internal;
import java.util.List;
import java.util.stream.Stream;

/**
 * What an alert is about.
 *
 * @param parts tell this matter from others of its type and ARN, as a group's name does
 */
@Internal
public record Subject(String arn, String name, List<String> parts) {
  public static Subject of(Resource resource) {
    return new Subject(resource.arn(), resource.name(), List.of());
  }

  public static Subject of(Scope scope) {
    return new Subject(scope.id(), scope.id(), List.of());
  }

  public Subject part(String part) {
    return new Subject(arn, name, Stream.concat(parts.stream(), Stream.of(part)).toList());
  }

  public Matter matter(AlertType type, Severity severity, Scope scope) {
    return new Matter(type, key(type, scope), arn, name, severity);
  }

  /** Has the scope in it, since several scopes can see one shared plan. */
  public String key(AlertType type, Scope scope) {
    var key = new StringBuilder(type.label() + "|" + scope.id() + "|" + arn);
    parts.forEach(part -> key.append('|').append(part));
    return key.toString();
  }
}
