package io.hpmon.cli.source.saved;

import io.hpmon.Internal;
import io.hpmon.model.Kind;
import io.hpmon.model.Resource;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.model.read.Lookup;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.read.ScopeClient;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Reads an account made from saved files, which can answer no lookup except reservation usage. */
@Internal
public record SavedSageMaker(ScopeClient account) implements ScopeClient {
  @Override
  public Page list(Kind kind, @Nullable String token, Duration timeout) throws ReadException {
    return account.list(kind, token, timeout);
  }

  @Override
  public Resource describe(Resource resource, Duration timeout) throws ReadException {
    return account.describe(resource, timeout);
  }

  @Override
  public <T> T lookUp(Lookup<T> lookup, Duration timeout) throws ReadException {
    if (lookup.operation() != AwsOperation.GetCapacityReservationUsage) {
      throw new ReadException(
          lookup.operation().name(), ReadException.Cause.UNSUPPORTED, "that takes a live account");
    }
    return account.lookUp(lookup, timeout);
  }
}
