package io.hpmon.rules.monitor;

import io.hpmon.Internal;
import io.hpmon.model.Resource;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.Ending;

/** A condition ends because its scope has left the configuration. */
@Internal
public record Unwatched(Resource resource) implements Ending {
  @Override
  public void word(Draft draft) {
    draft
        .title(resource.kind().noun() + " " + resource.name() + " is no longer watched")
        .say(
            draft.scope().id()
                + " has left the monitor's configuration or the organization. The trouble itself"
                + " may go on.")
        .detail("outcome", "unwatched");
  }
}
