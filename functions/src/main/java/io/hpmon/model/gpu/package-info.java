/** How busy a cluster's GPUs were, as CloudWatch reports it. */
@NullMarked
package io.hpmon.model.gpu;

import org.jspecify.annotations.NullMarked;
