package io.hpmon.model.read;

import io.hpmon.Internal;

/** An AWS service that the monitor reads, or suggests commands for. */
@Internal
public enum AwsService {
  SAGEMAKER("sagemaker", "sagemaker"),
  EC2("ec2", "ec2"),
  SERVICE_QUOTAS("servicequotas", "service-quotas"),
  CLOUDWATCH("cloudwatch", "cloudwatch");

  private final String id;
  private final String command;

  AwsService(String id, String command) {
    this.id = id;
    this.command = command;
  }

  /**
   * The prefix of the service's IAM actions. For EC2 and Service Quotas, which are called without
   * their SDK clients, it is also the start of the host name and the name to sign with.
   */
  public String id() {
    return id;
  }

  /** The service's name in the AWS CLI. */
  public String command() {
    return command;
  }
}
