/** Clusters, their instance groups, and the events that HyperPod sends about them. */
@NullMarked
package io.hpmon.rules.cluster;

import org.jspecify.annotations.NullMarked;
