/** The one read of CloudWatch. */
@NullMarked
package io.hpmon.aws.cloudwatch;

import org.jspecify.annotations.NullMarked;
