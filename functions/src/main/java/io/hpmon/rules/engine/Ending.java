package io.hpmon.rules.engine;

import io.hpmon.Internal;
import io.hpmon.model.Resource;

/** How a condition ended. It words the title, and updates the details that were last sent. */
@Internal
public interface Ending {
  void word(Draft draft);

  /** For a condition that ended with its resource. */
  static Ending gone(Resource resource) {
    return draft -> draft.title(resource.kind().noun() + " " + resource.name() + " is gone");
  }

  static Ending recovered(Resource resource) {
    return draft ->
        draft.title(
            resource.kind().noun()
                + " "
                + resource.name()
                + " has recovered and is "
                + resource.status());
  }
}
