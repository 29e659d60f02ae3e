package io.hpmon.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A watched resource, as last read. Statuses stay strings, since AWS adds new ones. */
public sealed interface Resource permits Governed, Plan, Cluster, Watch, Reserved {
  Kind kind();

  String arn();

  String name();

  @Nullable String status();

  /** The values whose change is a transition, besides the status. Usage counts are left out. */
  Map<String, Object> facts();
}
