AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: HyperPod Monitor. Alerts on expiring or idle reserved capacity, and on failed cluster policies, quotas and clusters.

Metadata:
  AWS::CloudFormation::Interface:
    ParameterGroups:
      - Label: {default: Who gets alerts}
        Parameters: [AlertEmail, EmailSeverity, RoutesSecretArn, DigestSchedule, Triage, TimeZone]
      - Label: {default: When to alert}
        Parameters: [ExpiryWarnings, RenewalWarning, StartWarnings, StuckAfter, OutagePercent, OutageAfter, IdleBelowPercent, IdleAfter, IdleCostPage, GpuIdleBelowPercent, GpuIdleAfter, UnderusedBelowPercent, RemindEvery]
      - Label: {default: What is watched}
        Parameters: [PollMinutes, Ec2Reservations, Regions, Accounts, ExcludeAccounts, EmptyScopeMinutes, MemberRoleName]
      - Label: {default: Slack and Teams}
        Parameters: [SlackWorkspaceId, SlackChannelId, TeamsTenantId, TeamsTeamId, TeamsChannelId, CreateChatTopic]
      - Label: {default: Storage}
        Parameters: [HistoryDays, LogRetentionDays, TableDeletionProtection, ExistingTableName]
      - Label: {default: Security and runtime}
        Parameters: [KmsKeyArn, PermissionsBoundaryArn, SubnetIds, SecurityGroupIds, KeepVpcPermissions, Architecture]
  cfn-lint:
    config:
      # W1033 rejects the empty default of SecurityGroupIds, but the value is only used in a VPC.
      ignore_checks: [W1033]

Parameters:
  AlertEmail:
    Type: String
    Default: ""
    Description: A mail address for alerts and alarms. Its owner must confirm two subscriptions, one for alerts and one for alarms.
    AllowedPattern: '^$|^[^@\s,]+@[^@\s,]+\.[^@\s,]+$'
    ConstraintDescription: must be one e-mail address, or empty
  EmailSeverity:
    Type: String
    Default: info
    Description: The lowest severity of alert that AlertEmail gets.
    AllowedValues: [info, warning, critical]
  PollMinutes:
    Type: Number
    Default: 1
    Description: Minutes between polls.
    AllowedValues: [1, 2, 3, 4, 5]
  Architecture:
    Type: String
    Default: x86_64
    Description: The functions' processor. arm64 is cheaper, but sam local on x86 Linux must emulate it.
    AllowedValues: [x86_64, arm64]
  ExpiryWarnings:
    Type: String
    Default: 7d,3d,24h,4h,1h,15m
    Description: When to warn that reserved capacity ends. For example, 7d warns 7 days before AWS starts terminating the instances.
    AllowedPattern: '^[ ,]*((?=[0wdhmWDHM]*[1-9])(0*\d{1,5}[wW])?(0*\d{1,5}[dD])?(0*\d{1,5}[hH])?(0*\d{1,5}[mM])? *(,[ ,]*|$))*$'
    ConstraintDescription: must be durations like 15m, 4h, 7d, 1w or 1h30m, separated by commas
  StartWarnings:
    Type: String
    Default: 24h,1h
    Description: When to announce that reserved capacity starts. For example, 24h announces it 24 hours before the start.
    AllowedPattern: '^[ ,]*((?=[0wdhmWDHM]*[1-9])(0*\d{1,5}[wW])?(0*\d{1,5}[dD])?(0*\d{1,5}[hH])?(0*\d{1,5}[mM])? *(,[ ,]*|$))*$'
    ConstraintDescription: must be durations like 15m, 4h, 7d, 1w or 1h30m, separated by commas
  StuckAfter:
    Type: String
    Default: 30m
    Description: How long to wait before an alert about a change that does not finish, a late block, a group that lacks instances, or unhealthy instances.
    AllowedPattern: '^ *(?=[0wdhmWDHM]*[1-9])(0*\d{1,5}[wW])?(0*\d{1,5}[dD])?(0*\d{1,5}[hH])?(0*\d{1,5}[mM])? *$'
    ConstraintDescription: must be a duration like 15m, 4h, 7d, 1w or 1h30m
  OutagePercent:
    Type: Number
    Default: 50
    Description: An instance group has an outage when it has lost this percentage of its instances. An outage pages. 0 turns the alert off.
    MinValue: 0
    MaxValue: 100
  OutageAfter:
    Type: String
    Default: 10m
    Description: How long an outage may last before it pages.
    AllowedPattern: '^ *(?=[0wdhmWDHM]*[1-9])(0*\d{1,5}[wW])?(0*\d{1,5}[dD])?(0*\d{1,5}[hH])?(0*\d{1,5}[mM])? *$'
    ConstraintDescription: must be a duration like 15m, 4h, 7d, 1w or 1h30m
  IdleBelowPercent:
    Type: Number
    Default: 50
    Description: A plan is idle while less than this percentage of its running instances is in use. 0 turns the alert off.
    MinValue: 0
    MaxValue: 100
  IdleAfter:
    Type: String
    Default: 2h
    Description: How long a plan must be idle before an alert is sent.
    AllowedPattern: '^ *(?=[0wdhmWDHM]*[1-9])(0*\d{1,5}[wW])?(0*\d{1,5}[dD])?(0*\d{1,5}[hH])?(0*\d{1,5}[mM])? *$'
    ConstraintDescription: must be a duration like 15m, 4h, 7d, 1w or 1h30m
  IdleCostPage:
    Type: Number
    Default: 0
    Description: An idle plan pages when its idle instances have cost this amount since the plan became idle, in the plan's currency. 0 turns this page off.
    MinValue: 0
  GpuIdleBelowPercent:
    Type: Number
    Default: 5
    Description: A cluster's GPUs count as idle for an hour if their average utilisation in that hour is below this percentage. 0 turns off the alert and the reads of CloudWatch.
    MinValue: 0
    MaxValue: 100
  GpuIdleAfter:
    Type: String
    Default: 6h
    Description: How long a cluster's GPUs must be idle before an alert is sent. The time is rounded up to whole hours, and may be 30d at most.
    AllowedPattern: '^ *(?=[0wdhmWDHM]*[1-9])(0*\d{1,5}[wW])?(0*\d{1,5}[dD])?(0*\d{1,5}[hH])?(0*\d{1,5}[mM])? *$'
    ConstraintDescription: must be a duration like 4h or 2d
  UnderusedBelowPercent:
    Type: Number
    Default: 75
    Description: A plan is underused if less than this percentage of its instance-hours in the last 7 days was used. 0 turns the alert off.
    MinValue: 0
    MaxValue: 100
  RenewalWarning:
    Type: String
    Default: 30d
    Description: How long before a plan ends to remind you to renew it. Applies only to plans that are longer than 30 days.
    AllowedPattern: '^ *(?=[0wdhmWDHM]*[1-9])(0*\d{1,5}[wW])?(0*\d{1,5}[dD])?(0*\d{1,5}[hH])?(0*\d{1,5}[mM])? *$'
    ConstraintDescription: must be a duration like 15m, 4h, 7d, 1w or 1h30m
  RemindEvery:
    Type: String
    Default: 12h
    Description: How often an open critical condition is repeated.
    AllowedPattern: '^ *(?=[0wdhmWDHM]*[1-9])(0*\d{1,5}[wW])?(0*\d{1,5}[dD])?(0*\d{1,5}[hH])?(0*\d{1,5}[mM])? *$'
    ConstraintDescription: must be a duration like 15m, 4h, 7d, 1w or 1h30m
  DigestSchedule:
    Type: String
    Default: cron(0 7 * * ? *)
    Description: When to send the digest, as an EventBridge schedule in UTC. "off" sends none, and turns off triage and the check of AlertEmail's subscriptions.
    # Each field of cron is a list of values or ranges, with steps. Exactly one of the two day fields is "?".
    AllowedPattern: '^(off|rate\((1 (minute|hour|day)|([2-9]|[1-9]\d+) (minute|hour|day)s)\)|cron\(((\*|([0-5]?\d)(-([0-5]?\d))?)(/[1-9]\d?)?(,(?=[^ )])|(?=[ )])))+ +((\*|([01]?\d|2[0-3])(-([01]?\d|2[0-3]))?)(/[1-9]\d?)?(,(?=[^ )])|(?=[ )])))+ +(?=\? +\S+ +[^?]|[^? ]+ +\S+ +\?)(\?|LW?|L-\d\d?|(0?[1-9]|[12]\d|3[01])W|((\*|(0?[1-9]|[12]\d|3[01])(-(0?[1-9]|[12]\d|3[01]))?)(/[1-9]\d?)?(,(?=[^ )])|(?=[ )])))+) +((\*|(0?[1-9]|1[0-2]|(?i:JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC))(-(0?[1-9]|1[0-2]|(?i:JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC)))?)(/[1-9]\d?)?(,(?=[^ )])|(?=[ )])))+ +(\?|([1-7]|(?i:SUN|MON|TUE|WED|THU|FRI|SAT))?L|([1-7]|(?i:SUN|MON|TUE|WED|THU|FRI|SAT))#[1-5]|((\*|([1-7]|(?i:SUN|MON|TUE|WED|THU|FRI|SAT))(-([1-7]|(?i:SUN|MON|TUE|WED|THU|FRI|SAT)))?)(/[1-9]\d?)?(,(?=[^ )])|(?=[ )])))+) +((\*|(19[7-9]\d|2[01]\d\d)(-(19[7-9]\d|2[01]\d\d))?)(/[1-9]\d?)?(,(?=[^ )])|(?=[ )])))+\))$'
    ConstraintDescription: must be like cron(0 7 * * ? *), with a ? for one of the two day fields, or like rate(1 day) or rate(2 days), or off
  Triage:
    Type: String
    Default: "on"
    Description: With "on", routine and repeated alerts are held for the digest. With "off", every alert is sent to people at once.
    AllowedValues: ["on", "off"]
  Ec2Reservations:
    Type: String
    Default: "off"
    Description: With "on", EC2 Capacity Blocks and On-Demand Capacity Reservations with accelerators are watched too.
    AllowedValues: ["on", "off"]
  TimeZone:
    Type: String
    Default: UTC
    Description: Alerts show times in UTC and also in this time zone. For example America/Los_Angeles.
    AllowedPattern: '^[A-Za-z0-9_+:/-]+$'
    ConstraintDescription: must be a time zone like Europe/Berlin
  HistoryDays:
    Type: Number
    Default: 400
    Description: How many days to keep recorded changes, sent alerts and the hours of use of each plan.
    MinValue: 1
    MaxValue: 36500
  LogRetentionDays:
    Type: Number
    Default: 30
    Description: How many days to keep the logs of the functions.
    AllowedValues: [1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653]
  TableDeletionProtection:
    Type: String
    Default: "false"
    Description: With "true", DynamoDB refuses to delete the stack's table.
    AllowedValues: ["true", "false"]
  PermissionsBoundaryArn:
    Type: String
    Default: ""
    Description: A managed policy to set as the permissions boundary of every role.
    AllowedPattern: '^$|^arn:aws[a-z-]*:iam::(\d{12}|aws):policy/[\w+=,.@/-]+$'
    ConstraintDescription: must be the ARN of a managed policy, or empty
  KmsKeyArn:
    Type: String
    Default: ""
    Description: A customer managed KMS key for the alert topics and the table.
    AllowedPattern: '^$|^arn:aws[a-z-]*:kms:[a-z0-9-]+:\d{12}:key/[A-Za-z0-9-]+$'
    ConstraintDescription: must be the ARN of a KMS key, not of an alias, or empty
  ExistingTableName:
    Type: String
    Default: ""
    Description: The table of a deleted stack, to use instead of a new table.
    AllowedPattern: '^$|^[A-Za-z0-9_.-]{3,255}$'
    ConstraintDescription: must be a DynamoDB table name, or empty
  Regions:
    Type: String
    Default: ""
    Description: More Regions to watch, separated by commas. The stack's own Region is always watched.
    AllowedPattern: '^$|^[ ,]*([a-zA-Z]+(-[a-zA-Z]+)+-\d+ *(,[ ,]*|$))+$'
    ConstraintDescription: must be Regions like us-west-2, separated by commas, or empty
  Accounts:
    Type: String
    Default: ""
    Description: More accounts to watch, separated by commas, or "organization". Deploy member-role.yaml in each account.
    AllowedPattern: '^$|^organization$|^[ ,]*(\d{12} *(,[ ,]*|$))+$'
    ConstraintDescription: must be "organization", or account ids separated by commas, or empty
  ExcludeAccounts:
    Type: String
    Default: ""
    Description: Accounts to leave out of "organization", separated by commas.
    AllowedPattern: '^[ ,]*(\d{12} *(,[ ,]*|$))*$'
    ConstraintDescription: must be account ids separated by commas, or empty
  EmptyScopeMinutes:
    Type: Number
    Default: 15
    Description: Minutes between polls of another account or Region that has had no resources to watch for a day. With 1, it is polled as often as the others.
    MinValue: 1
    MaxValue: 1440
  MemberRoleName:
    Type: String
    Default: HyperPodMonitorReader
    Description: The role that the monitor assumes in other accounts.
    AllowedPattern: '^[\w+=,.@-]{1,64}$'
    ConstraintDescription: must be an IAM role name
  RoutesSecretArn:
    Type: String
    Default: ""
    Description: A Secrets Manager secret that holds routes to PagerDuty, Slack, Teams, Alertmanager and webhooks.
    AllowedPattern: '^$|^arn:aws[a-z-]*:secretsmanager:[a-z0-9-]+:\d{12}:secret:[\w/+=.@-]+-[A-Za-z0-9]{6}$'
    ConstraintDescription: must be the whole ARN of a secret, or empty
  SubnetIds:
    Type: String
    Default: ""
    Description: Subnets to run the functions in, separated by commas, so that they can reach a route in a private network. The subnets must also reach AWS's APIs. Needs SecurityGroupIds. When you remove the subnets, set KeepVpcPermissions.
    AllowedPattern: '^$|^subnet-[0-9a-z]+(,subnet-[0-9a-z]+)*$'
    ConstraintDescription: must be subnet ids separated by commas without spaces, or empty
  SecurityGroupIds:
    Type: String
    Default: ""
    Description: Security groups for the functions, separated by commas. Needs SubnetIds.
    AllowedPattern: '^$|^sg-[0-9a-z]+(,sg-[0-9a-z]+)*$'
    ConstraintDescription: must be security group ids separated by commas without spaces, or empty
  KeepVpcPermissions:
    Type: String
    Default: "false"
    Description: Set this to true in the deployment that removes SubnetIds, so that Lambda can still delete its network interfaces. Set it back to false 20 minutes later.
    AllowedValues: ["true", "false"]
  CreateChatTopic:
    Type: String
    Default: "false"
    Description: Creates ChatTopic without a chat channel. Use it when this account has already configured the Slack or Teams channel.
    AllowedValues: ["true", "false"]
  SlackWorkspaceId:
    Type: String
    Default: ""
    Description: A Slack workspace that is authorized in Amazon Q Developer in chat applications.
    AllowedPattern: '^[0-9A-Z]{0,255}$'
    ConstraintDescription: must be an id like T0123ABCD, or empty
  SlackChannelId:
    Type: String
    Default: ""
    Description: The Slack channel for alerts and alarms.
    AllowedPattern: '^[0-9A-Za-z]{0,255}$'
    ConstraintDescription: must be an id like C0123ABCD, or empty
  TeamsTenantId:
    Type: String
    Default: ""
    Description: A Microsoft Teams tenant that is authorized in Amazon Q Developer in chat applications.
    AllowedPattern: '^$|^[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}$'
    ConstraintDescription: must be a UUID, or empty
  TeamsTeamId:
    Type: String
    Default: ""
    Description: The id of the team in the Microsoft Teams tenant.
    AllowedPattern: '^$|^[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}$'
    ConstraintDescription: must be a UUID, or empty
  TeamsChannelId:
    Type: String
    Default: ""
    Description: The Teams channel for alerts and alarms, URL-encoded as in the channel's link.
    AllowedPattern: '^$|^[\w=+/.,-]*%3[aA][\w=+/.,-]*%40[\w=+/.,-]*$'
    ConstraintDescription: must be like 19%3a...%40thread.tacv2, or empty

Rules:
  SlackIsComplete:
    RuleCondition: !Or [!Not [!Equals [!Ref SlackWorkspaceId, ""]], !Not [!Equals [!Ref SlackChannelId, ""]]]
    Assertions:
      - Assert: !And [!Not [!Equals [!Ref SlackWorkspaceId, ""]], !Not [!Equals [!Ref SlackChannelId, ""]]]
        AssertDescription: Slack needs both SlackWorkspaceId and SlackChannelId.
  VpcIsComplete:
    RuleCondition: !Or [!Not [!Equals [!Ref SubnetIds, ""]], !Not [!Equals [!Ref SecurityGroupIds, ""]]]
    Assertions:
      - Assert: !And [!Not [!Equals [!Ref SubnetIds, ""]], !Not [!Equals [!Ref SecurityGroupIds, ""]]]
        AssertDescription: A VPC needs both SubnetIds and SecurityGroupIds.
  TeamsIsComplete:
    RuleCondition: !Or
      - !Not [!Equals [!Ref TeamsTenantId, ""]]
      - !Not [!Equals [!Ref TeamsTeamId, ""]]
      - !Not [!Equals [!Ref TeamsChannelId, ""]]
    Assertions:
      - Assert: !And
          - !Not [!Equals [!Ref TeamsTenantId, ""]]
          - !Not [!Equals [!Ref TeamsTeamId, ""]]
          - !Not [!Equals [!Ref TeamsChannelId, ""]]
        AssertDescription: Teams needs TeamsTenantId, TeamsTeamId and TeamsChannelId.

Mappings:
  SeveritiesFrom:
    info: {Values: [info, warning, critical]}
    warning: {Values: [warning, critical]}
    critical: {Values: [critical]}

Conditions:
  HasEmail: !Not [!Equals [!Ref AlertEmail, ""]]
  HasDigest: !Not [!Equals [!Ref DigestSchedule, "off"]]
  WatchesEc2: !Equals [!Ref Ec2Reservations, "on"]
  HasKey: !Not [!Equals [!Ref KmsKeyArn, ""]]
  OwnsTable: !Equals [!Ref ExistingTableName, ""]
  EveryMinute: !Equals [!Ref PollMinutes, "1"]
  HasAccounts: !Not [!Equals [!Ref Accounts, ""]]
  HasOrganization: !Equals [!Ref Accounts, organization]
  HasFleet: !Or [!Condition HasAccounts, !Not [!Equals [!Ref Regions, ""]]]
  HasSlack: !And [!Not [!Equals [!Ref SlackWorkspaceId, ""]], !Not [!Equals [!Ref SlackChannelId, ""]]]
  HasTeams: !And
    - !Not [!Equals [!Ref TeamsTenantId, ""]]
    - !Not [!Equals [!Ref TeamsTeamId, ""]]
    - !Not [!Equals [!Ref TeamsChannelId, ""]]
  HasChannel: !Or [!Condition HasSlack, !Condition HasTeams]
  HasChat: !Or [!Condition HasChannel, !Equals [!Ref CreateChatTopic, "true"]]
  HasRoutes: !Not [!Equals [!Ref RoutesSecretArn, ""]]
  InVpc: !Not [!Equals [!Ref SubnetIds, ""]]
  HasVpcPermissions: !Or [!Condition InVpc, !Equals [!Ref KeepVpcPermissions, "true"]]
  HasBoundary: !Not [!Equals [!Ref PermissionsBoundaryArn, ""]]
  ProtectsTable: !Equals [!Ref TableDeletionProtection, "true"]
  InGovCloud: !Equals [!Ref AWS::Partition, aws-us-gov]

# CodeUri is set on each function, because aws cloudformation package ignores it in Globals.
Globals:
  Function:
    Runtime: java25
    Architectures: [!Ref Architecture]
    MemorySize: 1024
    # Must stay below the 110 seconds for which a sender claims a lane of the outbox.
    Timeout: 100
    VpcConfig: !If
      - InVpc
      - {SubnetIds: !Split [",", !Ref SubnetIds], SecurityGroupIds: !Split [",", !Ref SecurityGroupIds]}
      - !Ref AWS::NoValue
    Environment:
      Variables:
        STACK_NAME: !Ref AWS::StackName
        ACCOUNT_ID: !Ref AWS::AccountId
        TABLE_NAME: !If [OwnsTable, !Ref StateTable, !Ref ExistingTableName]
        ALERT_TOPIC_ARN: !Ref AlertTopic
        EVENT_TOPIC_ARN: !Ref EventTopic
        ALARM_TOPIC_ARN: !Ref AlarmTopic
        ALERT_EMAIL: !Ref AlertEmail
        EMAIL_SEVERITY: !Ref EmailSeverity
        CHAT_TOPIC_ARN: !If [HasChat, !Ref ChatTopic, ""]
        ROUTES_SECRET_ARN: !Ref RoutesSecretArn
        POLL_MINUTES: !Ref PollMinutes
        EXPIRY_WARNINGS: !Ref ExpiryWarnings
        START_WARNINGS: !Ref StartWarnings
        STUCK_AFTER: !Ref StuckAfter
        IDLE_BELOW_PERCENT: !Ref IdleBelowPercent
        IDLE_AFTER: !Ref IdleAfter
        IDLE_COST_PAGE: !Ref IdleCostPage
        GPU_IDLE_BELOW_PERCENT: !Ref GpuIdleBelowPercent
        GPU_IDLE_AFTER: !Ref GpuIdleAfter
        OUTAGE_PERCENT: !Ref OutagePercent
        OUTAGE_AFTER: !Ref OutageAfter
        UNDERUSED_BELOW_PERCENT: !Ref UnderusedBelowPercent
        RENEWAL_WARNING: !Ref RenewalWarning
        REMIND_EVERY: !Ref RemindEvery
        TRIAGE: !Ref Triage
        EC2_RESERVATIONS: !Ref Ec2Reservations
        DIGEST_SCHEDULE: !Ref DigestSchedule
        TIME_ZONE: !Ref TimeZone
        HISTORY_DAYS: !Ref HistoryDays
        # Declared so that sam local --env-vars can point it at hpmon sandbox.
        SANDBOX_URL: ""
        # Without this, Java stops for a full garbage collection while a cold start loads its classes.
        JAVA_TOOL_OPTIONS: -XX:MetaspaceSize=64m

Resources:
  StateTable:
    Type: AWS::DynamoDB::Table
    Condition: OwnsTable
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      DeletionProtectionEnabled: !If [ProtectsTable, true, false]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      TimeToLiveSpecification: {AttributeName: expiresAt, Enabled: true}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      SSESpecification: !If [HasKey, {SSEEnabled: true, SSEType: KMS, KMSMasterKeyId: !Ref KmsKeyArn}, !Ref AWS::NoValue]

  # Lambda makes its network interfaces with each function's role. It deletes them with that role
  # too, up to 20 minutes after the function has left the VPC.
  VpcPolicy:
    Type: AWS::IAM::ManagedPolicy
    Condition: HasVpcPermissions
    Properties:
      Description: Lets Lambda put the monitor's functions in a VPC.
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action:
              - ec2:CreateNetworkInterface
              - ec2:DeleteNetworkInterface
              - ec2:DescribeNetworkInterfaces
              - ec2:DescribeSubnets
              - ec2:AssignPrivateIpAddresses
              - ec2:UnassignPrivateIpAddresses
            Resource: "*"

  # Topics

  AlertTopic:
    Type: AWS::SNS::Topic
    Properties:
      DisplayName: HyperPod Monitor
      KmsMasterKeyId: !If [HasKey, !Ref KmsKeyArn, !Ref AWS::NoValue]
  EventTopic:
    Type: AWS::SNS::Topic
    Properties:
      KmsMasterKeyId: !If [HasKey, !Ref KmsKeyArn, !Ref AWS::NoValue]
  ChatTopic:
    Type: AWS::SNS::Topic
    Condition: HasChat
    Properties:
      KmsMasterKeyId: !If [HasKey, !Ref KmsKeyArn, !Ref AWS::NoValue]
  # Never encrypted or filtered: it must work when the key or the rest does not.
  AlarmTopic:
    Type: AWS::SNS::Topic
    Properties:
      DisplayName: HyperPod Monitor alarm

  AlertTopicPolicy:
    Type: AWS::SNS::TopicPolicy
    Properties:
      Topics: [!Ref AlertTopic]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Sid: RefusePlainHttp
            Effect: Deny
            Principal: "*"
            Action: sns:Publish
            Resource: !Ref AlertTopic
            Condition:
              Bool: {aws:SecureTransport: "false"}
  EventTopicPolicy:
    Type: AWS::SNS::TopicPolicy
    Properties:
      Topics: [!Ref EventTopic]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Sid: RefusePlainHttp
            Effect: Deny
            Principal: "*"
            Action: sns:Publish
            Resource: !Ref EventTopic
            Condition:
              Bool: {aws:SecureTransport: "false"}
  ChatTopicPolicy:
    Type: AWS::SNS::TopicPolicy
    Condition: HasChat
    Properties:
      Topics: [!Ref ChatTopic]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Sid: RefusePlainHttp
            Effect: Deny
            Principal: "*"
            Action: sns:Publish
            Resource: !Ref ChatTopic
            Condition:
              Bool: {aws:SecureTransport: "false"}
  AlarmTopicPolicy:
    Type: AWS::SNS::TopicPolicy
    Properties:
      Topics: [!Ref AlarmTopic]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Sid: RefusePlainHttp
            Effect: Deny
            Principal: "*"
            Action: sns:Publish
            Resource: !Ref AlarmTopic
            Condition:
              Bool: {aws:SecureTransport: "false", aws:PrincipalIsAWSService: "false"}
          - Sid: AllowThisAccountsAlarms
            Effect: Allow
            Principal: {Service: cloudwatch.amazonaws.com}
            Action: sns:Publish
            Resource: !Ref AlarmTopic
            Condition:
              StringEquals: {aws:SourceAccount: !Ref AWS::AccountId}

  AlertEmailSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasEmail
    Properties:
      TopicArn: !Ref AlertTopic
      Protocol: email
      Endpoint: !Ref AlertEmail
      FilterPolicy:
        severity: !FindInMap [SeveritiesFrom, !Ref EmailSeverity, Values]
  AlarmEmailSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasEmail
    Properties:
      TopicArn: !Ref AlarmTopic
      Protocol: email
      Endpoint: !Ref AlertEmail

  # Polling

  PollFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Polls this account and Region, queues the other accounts and Regions, and sends the alerts.
      CodeUri: functions/
      Handler: io.hpmon.lambda.PollHandler::handleRequest
      Role: !GetAtt PollRole.Arn
      LoggingConfig: {LogFormat: JSON, LogGroup: !Ref PollLogs}
      Environment:
        Variables:
          REGIONS: !Ref Regions
          ACCOUNTS: !Ref Accounts
          EXCLUDE_ACCOUNTS: !Ref ExcludeAccounts
          EMPTY_SCOPE_MINUTES: !Ref EmptyScopeMinutes
          SCOPE_QUEUE_URL: !If [HasFleet, !Ref ScopeQueue, ""]
      # The next poll is the retry.
      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 300}
      Events:
        Schedule:
          Type: Schedule
          Properties:
            Schedule: !If [EveryMinute, rate(1 minute), !Sub "rate(${PollMinutes} minutes)"]
  PollLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays
  PollRole:
    Type: AWS::IAM::Role
    Properties:
      PermissionsBoundary: !If [HasBoundary, !Ref PermissionsBoundaryArn, !Ref AWS::NoValue]
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: sts:AssumeRole}
      ManagedPolicyArns: !If [HasVpcPermissions, [!Ref VpcPolicy], !Ref AWS::NoValue]
      Policies:
        - PolicyName: Poll
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt PollLogs.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:DeleteItem, dynamodb:BatchWriteItem]
                Resource: !If
                  - OwnsTable
                  - !GetAtt StateTable.Arn
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingTableName}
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
                  - !Sub arn:${AWS::Partition}:sagemaker:${AWS::Region}:${AWS::AccountId}:cluster/*
                  - !Sub arn:${AWS::Partition}:sagemaker:${AWS::Region}:${AWS::AccountId}:cluster-scheduler-config/*
                  - !Sub arn:${AWS::Partition}:sagemaker:${AWS::Region}:${AWS::AccountId}:compute-quota/*
                  - !Sub arn:${AWS::Partition}:sagemaker:${AWS::Region}:${AWS::AccountId}:endpoint/*
                  # What is shared has its owner's account in its ARN.
                  - !Sub arn:${AWS::Partition}:sagemaker:${AWS::Region}:*:training-plan/*
                  - !Sub arn:${AWS::Partition}:sagemaker:${AWS::Region}:*:sm-capacity-reservation/*
              - Effect: Allow
                Action: [ec2:DescribeSubnets, servicequotas:ListServiceQuotas, cloudwatch:GetMetricData]
                Resource: "*"
                Condition:
                  StringEquals: {aws:RequestedRegion: !Ref AWS::Region}
              - !If
                - WatchesEc2
                - Effect: Allow
                  Action: [ec2:DescribeCapacityReservations, ec2:DescribeCapacityBlockExtensionHistory, ec2:DescribeInstances]
                  Resource: "*"
                  Condition:
                    StringEquals: {aws:RequestedRegion: !Ref AWS::Region}
                - !Ref AWS::NoValue
              - !If
                - WatchesEc2
                - Effect: Allow
                  Action: ec2:DescribeCapacityBlockExtensionOfferings
                  Resource: !Sub arn:${AWS::Partition}:ec2:${AWS::Region}:${AWS::AccountId}:capacity-reservation/*
                - !Ref AWS::NoValue
              - Effect: Allow
                Action: sns:Publish
                Resource: [!Ref AlertTopic, !Ref EventTopic, !If [HasChat, !Ref ChatTopic, !Ref AWS::NoValue]]
              - !If
                - HasEmail
                - {Effect: Allow, Action: sns:ListSubscriptionsByTopic, Resource: [!Ref AlertTopic, !Ref AlarmTopic]}
                - !Ref AWS::NoValue
              - !If
                - HasKey
                - Effect: Allow
                  Action: [kms:Decrypt, kms:GenerateDataKey*]
                  Resource: !Ref KmsKeyArn
                  Condition:
                    StringLike: {kms:ViaService: [dynamodb.*.amazonaws.com, sns.*.amazonaws.com, secretsmanager.*.amazonaws.com]}
                - !Ref AWS::NoValue
              - !If
                - HasFleet
                - {Effect: Allow, Action: sqs:SendMessage, Resource: !GetAtt ScopeQueue.Arn}
                - !Ref AWS::NoValue
              - !If
                - HasRoutes
                - {Effect: Allow, Action: secretsmanager:GetSecretValue, Resource: !Ref RoutesSecretArn}
                - !Ref AWS::NoValue
              - !If
                - HasOrganization
                - {Effect: Allow, Action: organizations:ListAccounts, Resource: "*"}
                - !Ref AWS::NoValue

  # Other accounts and Regions

  ScopeQueue:
    Type: AWS::SQS::Queue
    Condition: HasFleet
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 110
      # Each poll queues every scope again, so an old message is worth nothing.
      MessageRetentionPeriod: 600
      # By the fifth attempt a worker drops a message as stale, so only a malformed one gets this far.
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetterQueue.Arn, maxReceiveCount: 5}
  WorkerFunction:
    Type: AWS::Serverless::Function
    Condition: HasFleet
    Properties:
      Description: Polls one other account or Region, and publishes its events.
      CodeUri: functions/
      Handler: io.hpmon.lambda.WorkerHandler::handleRequest
      Role: !GetAtt WorkerRole.Arn
      LoggingConfig: {LogFormat: JSON, LogGroup: !Ref WorkerLogs}
      Environment:
        Variables:
          REGIONS: !Ref Regions
          ACCOUNTS: !Ref Accounts
          EXCLUDE_ACCOUNTS: !Ref ExcludeAccounts
          EMPTY_SCOPE_MINUTES: !Ref EmptyScopeMinutes
          MEMBER_ROLE_NAME: !Ref MemberRoleName
      Events:
        Scopes:
          Type: SQS
          Properties:
            Queue: !GetAtt ScopeQueue.Arn
            # One at a time, so that no scope waits for another.
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: 25}
  WorkerLogs:
    Type: AWS::Logs::LogGroup
    Condition: HasFleet
    Properties:
      RetentionInDays: !Ref LogRetentionDays
  WorkerRole:
    Type: AWS::IAM::Role
    Condition: HasFleet
    Properties:
      # member-role.yaml trusts this path, which a recreated stack has again.
      Path: !Sub /hyperpod-monitor/${AWS::Region}/${AWS::StackName}/
      PermissionsBoundary: !If [HasBoundary, !Ref PermissionsBoundaryArn, !Ref AWS::NoValue]
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: sts:AssumeRole}
      ManagedPolicyArns: !If [HasVpcPermissions, [!Ref VpcPolicy], !Ref AWS::NoValue]
      Policies:
        - PolicyName: Worker
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt WorkerLogs.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:DeleteItem, dynamodb:BatchWriteItem]
                Resource: !If
                  - OwnsTable
                  - !GetAtt StateTable.Arn
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingTableName}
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
              - Effect: Allow
                Action: [ec2:DescribeSubnets, servicequotas:ListServiceQuotas, cloudwatch:GetMetricData]
                Resource: "*"
              - !If
                - WatchesEc2
                - Effect: Allow
                  Action: [ec2:DescribeCapacityReservations, ec2:DescribeCapacityBlockExtensionHistory, ec2:DescribeInstances]
                  Resource: "*"
                - !Ref AWS::NoValue
              - !If
                - WatchesEc2
                - Effect: Allow
                  Action: ec2:DescribeCapacityBlockExtensionOfferings
                  Resource: !Sub arn:${AWS::Partition}:ec2:*:${AWS::AccountId}:capacity-reservation/*
                - !Ref AWS::NoValue
              - Effect: Allow
                Action: sns:Publish
                Resource: [!Ref EventTopic]
              - !If
                - HasKey
                - Effect: Allow
                  Action: [kms:Decrypt, kms:GenerateDataKey*]
                  Resource: !Ref KmsKeyArn
                  Condition:
                    StringLike: {kms:ViaService: [dynamodb.*.amazonaws.com, sns.*.amazonaws.com]}
                - !Ref AWS::NoValue
              - Effect: Allow
                Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
                Resource: !GetAtt ScopeQueue.Arn
              - !If
                - HasAccounts
                - Effect: Allow
                  Action: sts:AssumeRole
                  Resource: !Sub arn:${AWS::Partition}:iam::*:role/${MemberRoleName}
                - !Ref AWS::NoValue

  # HyperPod's own events

  EventFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Records HyperPod's node health and cluster error events for the next poll to send.
      CodeUri: functions/
      Handler: io.hpmon.lambda.EventHandler::handleRequest
      Role: !GetAtt EventRole.Arn
      LoggingConfig: {LogFormat: JSON, LogGroup: !Ref EventLogs}
      DeadLetterQueue: {Type: SQS, TargetArn: !GetAtt DeadLetterQueue.Arn}
      Events:
        HyperPod:
          Type: EventBridgeRule
          Properties:
            Pattern:
              source: [aws.sagemaker]
              $or:
                - detail-type: [SageMaker HyperPod Cluster Node Health Event]
                # Info events are many, and raise nothing.
                - detail-type: [SageMaker HyperPod Cluster Event]
                  detail:
                    EventDetails:
                      EventLevel: [{equals-ignore-case: Error}, {equals-ignore-case: Warn}]
              # A bus may also carry events forwarded from other scopes.
              account: [!Ref AWS::AccountId]
              region: [!Ref AWS::Region]
            DeadLetterConfig: {Arn: !GetAtt DeadLetterQueue.Arn}
  EventLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays
  EventRole:
    Type: AWS::IAM::Role
    Properties:
      PermissionsBoundary: !If [HasBoundary, !Ref PermissionsBoundaryArn, !Ref AWS::NoValue]
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: sts:AssumeRole}
      ManagedPolicyArns: !If [HasVpcPermissions, [!Ref VpcPolicy], !Ref AWS::NoValue]
      Policies:
        - PolicyName: Event
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt EventLogs.Arn
              - Effect: Allow
                Action: [dynamodb:Query, dynamodb:PutItem]
                Resource: !If
                  - OwnsTable
                  - !GetAtt StateTable.Arn
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingTableName}
              - !If
                - HasKey
                - Effect: Allow
                  Action: [kms:Decrypt]
                  Resource: !Ref KmsKeyArn
                  Condition:
                    StringLike: {kms:ViaService: [dynamodb.*.amazonaws.com]}
                - !Ref AWS::NoValue
              - {Effect: Allow, Action: sqs:SendMessage, Resource: !GetAtt DeadLetterQueue.Arn}
              - Effect: Allow
                Action: sagemaker:DescribeClusterEvent
                Resource: !Sub arn:${AWS::Partition}:sagemaker:${AWS::Region}:${AWS::AccountId}:cluster/*
  DeadLetterQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600
  DeadLetterQueuePolicy:
    Type: AWS::SQS::QueuePolicy
    Properties:
      Queues: [!Ref DeadLetterQueue]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: events.amazonaws.com}
            Action: sqs:SendMessage
            Resource: !GetAtt DeadLetterQueue.Arn
            Condition:
              ArnEquals: {aws:SourceArn: !GetAtt EventFunctionHyperPod.Arn}

  # The digest

  DigestFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Sends the digest of what needs a decision, what is open and what was held back.
      CodeUri: functions/
      Handler: io.hpmon.lambda.DigestHandler::handleRequest
      Role: !GetAtt DigestRole.Arn
      LoggingConfig: {LogFormat: JSON, LogGroup: !Ref DigestLogs}
      Events:
        Schedule:
          Type: Schedule
          Properties:
            Schedule: !If [HasDigest, !Ref DigestSchedule, rate(1 day)]
            State: !If [HasDigest, ENABLED, DISABLED]
  DigestLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays
  DigestRole:
    Type: AWS::IAM::Role
    Properties:
      PermissionsBoundary: !If [HasBoundary, !Ref PermissionsBoundaryArn, !Ref AWS::NoValue]
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: sts:AssumeRole}
      ManagedPolicyArns: !If [HasVpcPermissions, [!Ref VpcPolicy], !Ref AWS::NoValue]
      Policies:
        - PolicyName: Digest
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt DigestLogs.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:DeleteItem, dynamodb:BatchWriteItem]
                Resource: !If
                  - OwnsTable
                  - !GetAtt StateTable.Arn
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingTableName}
              - Effect: Allow
                Action: sns:Publish
                Resource: [!Ref AlertTopic, !If [HasEmail, !Ref AlarmTopic, !Ref AWS::NoValue], !If [HasChat, !Ref ChatTopic, !Ref AWS::NoValue]]
              - !If
                - HasEmail
                - {Effect: Allow, Action: sns:ListSubscriptionsByTopic, Resource: [!Ref AlertTopic, !Ref AlarmTopic]}
                - !Ref AWS::NoValue
              - !If
                - HasKey
                - Effect: Allow
                  Action: [kms:Decrypt, kms:GenerateDataKey*]
                  Resource: !Ref KmsKeyArn
                  Condition:
                    StringLike: {kms:ViaService: [dynamodb.*.amazonaws.com, sns.*.amazonaws.com]}
                - !Ref AWS::NoValue

  # Slack and Teams

  ChatRole:
    Type: AWS::IAM::Role
    Condition: HasChannel
    Properties:
      PermissionsBoundary: !If [HasBoundary, !Ref PermissionsBoundaryArn, !Ref AWS::NoValue]
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Principal: {Service: chatbot.amazonaws.com}, Action: sts:AssumeRole}
      ManagedPolicyArns: [!Ref ChatPolicy]
  # Also the guardrail, which would otherwise default to AdministratorAccess.
  ChatPolicy:
    Type: AWS::IAM::ManagedPolicy
    Condition: HasChannel
    Properties:
      Description: Lets a chat channel draw the graph of an alarm, and nothing else.
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [cloudwatch:DescribeAlarms, cloudwatch:GetMetricData, cloudwatch:GetMetricWidgetImage]
            Resource: "*"
  SlackChannel:
    Type: AWS::Chatbot::SlackChannelConfiguration
    Condition: HasSlack
    Properties:
      ConfigurationName: !Sub ${AWS::StackName}-${AWS::Region}-slack
      SlackWorkspaceId: !Ref SlackWorkspaceId
      SlackChannelId: !Ref SlackChannelId
      IamRoleArn: !GetAtt ChatRole.Arn
      GuardrailPolicies: [!Ref ChatPolicy]
      SnsTopicArns: [!Ref ChatTopic, !Ref AlarmTopic]
  TeamsChannel:
    Type: AWS::Chatbot::MicrosoftTeamsChannelConfiguration
    Condition: HasTeams
    Properties:
      ConfigurationName: !Sub ${AWS::StackName}-${AWS::Region}-teams
      TeamsTenantId: !Ref TeamsTenantId
      TeamId: !Ref TeamsTeamId
      TeamsChannelId: !Ref TeamsChannelId
      IamRoleArn: !GetAtt ChatRole.Arn
      GuardrailPolicies: [!Ref ChatPolicy]
      SnsTopicArns: [!Ref ChatTopic, !Ref AlarmTopic]

  # Who watches the watcher

  NoPollAlarm:
    Type: AWS::CloudWatch::Alarm
    DependsOn: PollFunction
    Metadata:
      cfn-lint:
        config:
          # Older versions lack WarmUpConfiguration.
          ignore_checks: [E3002]
    Properties:
      AlarmDescription: No poll has succeeded for 15 minutes, so alerts may be missed. Run hpmon doctor, and read the log of PollFunction.
      Namespace: HyperPodMonitor
      MetricName: SuccessfulPolls
      Dimensions: [{Name: Stack, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 3
      ComparisonOperator: LessThanThreshold
      Threshold: 1
      TreatMissingData: breaching
      # A new stack has no data yet, which would trip it at once.
      WarmUpConfiguration: !If [InGovCloud, !Ref AWS::NoValue, {WarmUpPeriodDurationInMinutes: 20}]
      AlarmActions: [!Ref AlarmTopic]
      OKActions: [!Ref AlarmTopic]
  UndeliveredAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An alert has waited over 10 minutes for SNS or a route to accept it. Run hpmon doctor.
      Namespace: HyperPodMonitor
      MetricName: OldestUndeliveredSeconds
      Dimensions: [{Name: Stack, Value: !Ref AWS::StackName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 600
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
  PollErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: PollFunction has kept failing for 10 minutes. Its log names the cause.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{Name: FunctionName, Value: !Ref PollFunction}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
  WorkerErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasFleet
    Properties:
      AlarmDescription: WorkerFunction has kept failing for 10 minutes. Its log names the account, the Region and the cause.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{Name: FunctionName, Value: !Ref WorkerFunction}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
  EventErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: EventFunction failed to record a HyperPod event. Lambda retries it, then moves it to the dead-letter queue.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{Name: FunctionName, Value: !Ref EventFunction}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
  DigestErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: DigestFunction failed. Its log names the cause.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{Name: FunctionName, Value: !Ref DigestFunction}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
  DeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A HyperPod event, or a queued poll of another account or Region, could not be handled. It is in the dead-letter queue.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt DeadLetterQueue.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]
  ScopeBacklogAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasFleet
    Properties:
      AlarmDescription: WorkerFunction is too slow, so other accounts and Regions are polled late. Raise PollMinutes, or look for Lambda throttling.
      Namespace: AWS/SQS
      MetricName: ApproximateAgeOfOldestMessage
      Dimensions: [{Name: QueueName, Value: !GetAtt ScopeQueue.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 120
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

Outputs:
  TableName:
    Description: The table with the state, the history and the outbox.
    Value: !If [OwnsTable, !Ref StateTable, !Ref ExistingTableName]
  AlertTopicArn:
    Description: Alerts as plain text, for people.
    Value: !Ref AlertTopic
  EventTopicArn:
    Description: One JSON event per alert, for programs.
    Value: !Ref EventTopic
  AlarmTopicArn:
    Description: Alarms about the monitor itself.
    Value: !Ref AlarmTopic
  ChatTopicArn:
    Condition: HasChat
    Description: Alerts for Slack and Teams.
    Value: !Ref ChatTopic
  PollFunctionName:
    Description: Invoke this function to poll now.
    Value: !Ref PollFunction
  EventFunctionName:
    Description: Invoke this function with an event from the dead-letter queue to process the event again.
    Value: !Ref EventFunction
  DeadLetterQueueUrl:
    Description: Events and queued polls that could not be handled.
    Value: !Ref DeadLetterQueue
  AlarmNames:
    Description: The stack's alarms, separated by commas.
    Value: !Join
      - ","
      - - !Ref NoPollAlarm
        - !Ref UndeliveredAlarm
        - !Ref PollErrorsAlarm
        - !Ref EventErrorsAlarm
        - !Ref DigestErrorsAlarm
        - !Ref DeadLettersAlarm
        - !If [HasFleet, !Ref WorkerErrorsAlarm, !Ref AWS::NoValue]
        - !If [HasFleet, !Ref ScopeBacklogAlarm, !Ref AWS::NoValue]
  Version:
    Description: The version of HyperPod Monitor. hpmon --version gives the version of the command line.
    Value: "1.2.0"
