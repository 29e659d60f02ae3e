package io.hpmon.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A scope as a resource, so that alerts such as {@code monitor.blind} have one to be about. */
public record Watch(Scope scope) implements Resource {
  @Override
  public Kind kind() {
    return Kind.SCOPE;
  }

  @Override
  public String arn() {
    return scope.id();
  }

  @Override
  public String name() {
    return scope.id();
  }

  @Override
  public @Nullable String status() {
    return null;
  }

  @Override
  public Map<String, Object> facts() {
    return Map.of();
  }
}
