package io.hpmon.rules.engine;

import io.hpmon.Internal;

/**
 * What triage decided about one piece of news.
 *
 * @param sent false for a condition that goes on without a word
 */
@Internal
public record Verdict(boolean sent, boolean silenced) {}
