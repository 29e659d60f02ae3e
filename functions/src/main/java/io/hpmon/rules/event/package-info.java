/** The alerts that are made of HyperPod's EventBridge events. */
@NullMarked
package io.hpmon.rules.event;

import org.jspecify.annotations.NullMarked;
