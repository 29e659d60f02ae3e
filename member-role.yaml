AWSTemplateFormatVersion: "2010-09-09"
Description: Lets a HyperPod Monitor stack in another account read this account's HyperPod resources. Deploy it in one Region only.

Metadata:
  cfn-lint:
    config:
      # cfn-lint does not know the three CapacityReservation actions or DescribeTrainingPlanExtensionHistory.
      # TemplateTest catches a misspelt action instead, by comparing the role with what the code calls.
      ignore_checks: [W3037]

Parameters:
  MonitorAccountId:
    Type: String
    Description: The account that the monitor's stack is in.
    AllowedPattern: '^\d{12}$'
    ConstraintDescription: must be an account id of 12 digits
  MonitorRegion:
    Type: String
    Description: The Region that the monitor's stack is in.
    AllowedPattern: '^[a-z]+(-[a-z]+)+-\d+$'
    ConstraintDescription: must be a Region like us-west-2
  MonitorStackName:
    Type: String
    Default: hyperpod-monitor
    Description: The name of the monitor's stack.
    AllowedPattern: '^[A-Za-z][A-Za-z0-9-]{0,127}$'
    ConstraintDescription: must be a stack name
  MemberRoleName:
    Type: String
    Default: HyperPodMonitorReader
    Description: The name of the role. It must be the same as the MemberRoleName of the monitor's stack.
    AllowedPattern: '^[\w+=,.@-]{1,64}$'
    ConstraintDescription: must be an IAM role name
  PermissionsBoundaryArn:
    Type: String
    Default: ""
    Description: A managed policy to set as the permissions boundary of the role.
    AllowedPattern: '^$|^arn:aws[a-z-]*:iam::(\d{12}|aws):policy/[\w+=,.@/-]+$'
    ConstraintDescription: must be the ARN of a managed policy, or empty

Conditions:
  HasBoundary: !Not [!Equals [!Ref PermissionsBoundaryArn, ""]]

Resources:
  MemberRole:
    Type: AWS::IAM::Role
    Properties:
      RoleName: !Ref MemberRoleName
      Description: Read-only access for HyperPod Monitor.
      PermissionsBoundary: !If [HasBoundary, !Ref PermissionsBoundaryArn, !Ref AWS::NoValue]
      # Naming the worker's role as the principal would break when its stack is recreated.
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal:
              AWS: !Sub arn:${AWS::Partition}:iam::${MonitorAccountId}:root
            Action: sts:AssumeRole
            Condition:
              ArnLike:
                aws:PrincipalArn: !Sub arn:${AWS::Partition}:iam::${MonitorAccountId}:role/hyperpod-monitor/${MonitorRegion}/${MonitorStackName}/*
      Policies:
        - PolicyName: ReadHyperPod
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action:
                  - sagemaker:ListClusters
                  - sagemaker:ListClusterSchedulerConfigs
                  - sagemaker:ListComputeQuotas
                  - sagemaker:ListTrainingPlans
                  - sagemaker:ListApps
                  - sagemaker:ListCapacityReservations
                  - sagemaker:ListEndpoints
                  - sagemaker:ListTrainingJobs
                  - sagemaker:SearchTrainingPlanOfferings
                Resource: "*"
              - Effect: Allow
                Action:
                  - sagemaker:DescribeCluster
                  - sagemaker:DescribeClusterSchedulerConfig
                  - sagemaker:DescribeComputeQuota
                  - sagemaker:DescribeTrainingPlan
                  - sagemaker:DescribeCapacityReservation
                  - sagemaker:GetCapacityReservationUsage
                  - sagemaker:DescribeEndpoint
                  - sagemaker:DescribeTrainingPlanExtensionHistory
                Resource:
                  - !Sub arn:${AWS::Partition}:sagemaker:*:${AWS::AccountId}:cluster/*
                  - !Sub arn:${AWS::Partition}:sagemaker:*:${AWS::AccountId}:cluster-scheduler-config/*
                  - !Sub arn:${AWS::Partition}:sagemaker:*:${AWS::AccountId}:compute-quota/*
                  - !Sub arn:${AWS::Partition}:sagemaker:*:${AWS::AccountId}:endpoint/*
                  # What is shared has its owner's account in its ARN.
                  - !Sub arn:${AWS::Partition}:sagemaker:*:*:training-plan/*
                  - !Sub arn:${AWS::Partition}:sagemaker:*:*:sm-capacity-reservation/*
              # For the checks before a plan starts, and for GPU utilisation.
              - Effect: Allow
                Action: [ec2:DescribeSubnets, servicequotas:ListServiceQuotas, cloudwatch:GetMetricData]
                Resource: "*"
              # These two statements are used only with Ec2Reservations=on.
              - Effect: Allow
                Action: [ec2:DescribeCapacityReservations, ec2:DescribeCapacityBlockExtensionHistory, ec2:DescribeInstances]
                Resource: "*"
              - Effect: Allow
                Action: ec2:DescribeCapacityBlockExtensionOfferings
                Resource: !Sub arn:${AWS::Partition}:ec2:*:${AWS::AccountId}:capacity-reservation/*

Outputs:
  MemberRoleArn:
    Description: The role that the monitor assumes.
    Value: !GetAtt MemberRole.Arn
