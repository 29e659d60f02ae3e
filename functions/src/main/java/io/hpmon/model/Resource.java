package io.hpmon.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something watched, as last read. Statuses stay strings, since AWS adds new ones. */
public sealed interface Resource permits Governed, Plan, Cluster, Watch, Reserved {
  Kind kind();

  String arn();

  String name();

  @Nullable String status();

  /** The values, other than the status, whose change is a transition. No drifting counters. */
  Map<String, Object> facts();
}
