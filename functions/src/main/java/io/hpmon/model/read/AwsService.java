package io.hpmon.model.read;

import io.hpmon.Internal;

/** An AWS service that the monitor reads, or suggests commands for. */
@Internal
public enum AwsService {
  SAGEMAKER("sagemaker");

  private final String id;

  AwsService(String id) {
    this.id = id;
  }

  /** The service's name in the AWS CLI, which is also the prefix of its IAM actions. */
  public String id() {
    return id;
  }
}
