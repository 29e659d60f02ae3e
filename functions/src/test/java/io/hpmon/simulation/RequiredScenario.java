package io.hpmon.simulation;

/**
 * Scenarios that must each occur in at least one history. Otherwise the checks of routes,
 * acknowledgements and losses would pass without having checked anything.
 */
enum RequiredScenario {
  ROUTED,
  ROUTED_TWICE,
  RESOLUTION_ROUTED_WITHOUT_MATCHING,
  ROUTE_FAILED,
  ROUTE_MISCONFIGURED,
  ROUTE_REFUSED_THROUGH_A_STABLE_PERIOD,
  ACKNOWLEDGED_ON_A_PAGER,
  QUIET_WHILE_ACKNOWLEDGED,
  WORSE_AFTER_AN_ACKNOWLEDGEMENT,
  ENDED_WHILE_ACKNOWLEDGED,
  ACKNOWLEDGEMENT_EXPIRED,
  JOINED_AN_INCIDENT,
  HALF_LOST_THROUGH_A_STABLE_PERIOD,
  GOT_WORSE,
  WORSENING_HELD
}
