package io.hpmon.poll;

import io.hpmon.model.Kind;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SageMaker in one scope, a call at a time, with no retries of its own. */
public interface SageMaker {
  /** Opens a scope, assuming a role if it must. */
  interface Connector {
    SageMaker connect(Scope scope) throws ReadException;
  }

  /** Resources as a List call returns them, without the fields that only Describe has. */
  record Page(List<Resource> resources, @Nullable String nextToken) {}

  Page list(Kind kind, @Nullable String token, Duration timeout) throws ReadException;

  Resource describe(Resource resource, Duration timeout) throws ReadException;
}
