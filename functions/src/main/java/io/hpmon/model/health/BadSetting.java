package io.hpmon.model.health;

import io.hpmon.Internal;

/**
 * A parameter whose value could not be used.
 *
 * @param error names the parameter, the value and what is expected
 * @param fallback the default that is used in its place
 */
@Internal
public record BadSetting(String setting, String value, String error, String fallback) {}
