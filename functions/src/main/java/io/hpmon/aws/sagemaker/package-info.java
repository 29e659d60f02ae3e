/** SageMaker's requests and replies. */
@NullMarked
package io.hpmon.aws.sagemaker;

import org.jspecify.annotations.NullMarked;
