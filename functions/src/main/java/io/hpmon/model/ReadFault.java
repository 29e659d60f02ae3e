package io.hpmon.model;

/** A read that gave no answer. */
public record ReadFault(String operation, boolean denied, String reason) {}
