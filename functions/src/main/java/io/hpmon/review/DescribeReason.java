package io.hpmon.review;

import io.hpmon.Internal;

/** Why a resource is described, the most pressing first. */
@Internal
public enum DescribeReason {
  NEW_FAILURE,
  MISSING,
  CHANGED,
  REFRESH,
  NONE
}
