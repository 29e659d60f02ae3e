package io.hpmon.simulation;

/** What must occur in some history, or the checks of routes and acknowledgements prove nothing. */
enum Situation {
  ROUTED,
  ROUTED_TWICE,
  RESOLVED_PAST_A_MATCH,
  ROUTE_FAILED,
  ROUTE_MISCONFIGURED,
  ROUTE_REFUSED_THROUGH_A_CALM,
  ACKNOWLEDGED_ON_A_PAGER,
  QUIET_WHILE_ACKNOWLEDGED,
  WORSE_AFTER_AN_ACKNOWLEDGEMENT,
  ENDED_WHILE_ACKNOWLEDGED
}
