package io.hpmon.rules.engine;

import io.hpmon.Internal;

/** Why a resource is described, the most pressing first. */
@Internal
public enum Need {
  NEW_FAILURE,
  MISSING,
  CHANGED,
  REFRESH,
  NONE
}
