package io.hpmon.model;

import java.util.List;

/** Whom an alert concerns, for subscription filters. */
public record Audience(List<String> acceleratorTypes, List<String> clusters, List<String> teams) {}
