/**
 * Turns HyperPod's EventBridge events into alerts. {@link EventFact#of} reads an event when it
 * arrives, and the event waits in the table. At the next poll, {@link PendingEventRules} compares
 * it with earlier events, and reports a {@link NodeFault}, {@link NodeFlapping} or {@link
 * ClusterError}.
 */
@NullMarked
package io.hpmon.rules.event;

import org.jspecify.annotations.NullMarked;
