package io.hpmon.poll.read;

import io.hpmon.model.Kind;
import io.hpmon.model.Resource;
import io.hpmon.model.read.Lookup;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.SageMaker;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Another program's {@link SageMaker}, which can only list and describe. */
record WithoutLookups(SageMaker sageMaker) implements ScopeClient {
  @Override
  public Page list(Kind kind, @Nullable String token, Duration timeout) throws ReadException {
    return sageMaker.list(kind, token, timeout);
  }

  @Override
  public Resource describe(Resource resource, Duration timeout) throws ReadException {
    return sageMaker.describe(resource, timeout);
  }

  @Override
  public <T> T lookUp(Lookup<T> lookup, Duration timeout) throws ReadException {
    throw new ReadException(
        lookup.operation().name(), ReadException.Cause.UNSUPPORTED, "it is not offered here");
  }
}
