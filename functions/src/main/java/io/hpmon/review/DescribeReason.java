package io.hpmon.review;

import io.hpmon.Internal;

/** Why a resource needs a Describe call, the most urgent reason first. */
@Internal
public enum DescribeReason {
  NEW_FAILURE,
  MISSING,
  CHANGED,
  REFRESH,
  NONE
}
