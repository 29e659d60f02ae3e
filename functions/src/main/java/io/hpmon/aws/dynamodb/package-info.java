/** The table, as DynamoDB calls. */
@NullMarked
package io.hpmon.aws.dynamodb;

import org.jspecify.annotations.NullMarked;
