package io.hpmon.poll.health;

import io.hpmon.Internal;
import io.hpmon.model.Finding;
import io.hpmon.model.health.MissingSubscription;
import java.util.List;

/** The address that the stack subscribes to its topics. Both methods throw if SNS fails. */
@Internal
public interface EmailSubscriptions {
  /** Empty if the address has every subscription, or if the stack has no address. */
  List<MissingSubscription> missing();

  /** Sends the finding to the address through the alarms' topic. */
  void alarm(Finding finding);
}
