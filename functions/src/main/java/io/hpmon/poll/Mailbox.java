package io.hpmon.poll;

import io.hpmon.Internal;
import io.hpmon.model.Finding;
import io.hpmon.model.Lapse;
import java.util.List;

/** The address that the stack subscribes to its topics. Both methods throw if SNS fails. */
@Internal
public interface Mailbox {
  /** Empty if it has every subscription, or if the stack has no address. */
  List<Lapse> lapses();

  /** Reaches the address through the alarms' topic. */
  void alarm(Finding finding);
}
