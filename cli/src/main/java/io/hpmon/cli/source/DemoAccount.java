package io.hpmon.cli.source;

import io.hpmon.model.ClusterEvent;
import io.hpmon.model.Fields;
import io.hpmon.model.Kind;
import io.hpmon.model.Scope;
import io.hpmon.model.Text;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.support.Document;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An invented account over three weeks. Days count from "today", when a quota has just failed, a
 * plan sits idle, another is two days from its end, and a third has its group in the wrong zone.
 */
public final class DemoAccount {
  public static final Scope SCOPE = new Scope("111122223333", "us-west-2");

  private static final String ARN = "arn:aws:sagemaker:us-west-2:111122223333:";
  private static final String PROD = ARN + "cluster/k3v9x2m7q1ab";
  private static final String H100 = "ml.p5.48xlarge";
  private static final String H200 = "ml.p5en.48xlarge";
  private static final String B200 = "ml.p6-b200.48xlarge";
  private static final String TRAINIUM = "ml.trn2.48xlarge";
  private static final String GPU_FAULT = "A GPU stopped responding (Xid 79).";
  private static final Map<String, Object> ADMIN =
      Map.of(
          "IamIdentity",
          Map.of("Arn", "arn:aws:sts::111122223333:assumed-role/platform-admin/deploy"));

  private final Instant today;

  public DemoAccount(Instant now) {
    today = now.truncatedTo(ChronoUnit.DAYS);
  }

  public Instant end() {
    return time(10, 12);
  }

  /**
   * The demo polls hourly so that it takes only seconds. Two extra polls catch the 15-minute expiry
   * warning and the outage.
   */
  List<Instant> pollsUntil(Instant end) {
    return Stream.concat(
            Stream.iterate(time(-10, 0), end::isAfter, poll -> poll.plusSeconds(3600)),
            Stream.of(time(2, 10).minusSeconds(900), time(5, 2).plusSeconds(600), end))
        .filter(poll -> !poll.isAfter(end))
        .sorted()
        .toList();
  }

  /**
   * Routine faults: a different node is rebooted every night, and one node is replaced. Serious
   * faults: one node keeps failing, and six nodes fail together in one night.
   */
  List<ClusterEvent> eventsAt(Instant now) {
    if (now.equals(time(5, 2))) {
      return IntStream.range(0, 6)
          .mapToObj(node -> fault(instanceId("outage " + node), "An EFA link is down.", "Replace"))
          .toList();
    } else if (now.equals(time(-4, 14))) {
      return List.of(fault("i-0a1b2c3d4e5f67890", GPU_FAULT, "Replace"));
    } else if (!now.isBefore(time(-6, 18)) && !now.isAfter(time(-6, 22))) {
      return List.of(fault("i-07f3e5a9c1d2b4086", GPU_FAULT, "Reboot"));
    }
    long day = Duration.between(time(-10, 0), now).toDays();
    return now.equals(time((int) day - 10, 3))
        ? List.of(fault(instanceId("node " + day), GPU_FAULT, "Reboot"))
        : List.of();
  }

  private static String instanceId(String seed) {
    return "i-0" + Text.hash(seed).substring(0, 16);
  }

  private static ClusterEvent fault(String node, String reason, String repair) {
    return new ClusterEvent.NodeUnhealthy(PROD, "prod", node, reason, repair, null);
  }

  public Account at(Instant now) {
    var account = new Account(Set.copyOf(Kind.listed()), List.of());
    var resources = new Resources(now);
    resources.plans().forEach(plan -> account.add(Kind.PLAN, plan.toMap()));
    resources.clusters().forEach(cluster -> account.add(Kind.CLUSTER, cluster.toMap()));
    resources.quotas().forEach(quota -> account.add(Kind.COMPUTE_QUOTA, quota.toMap()));
    account.add(Kind.SCHEDULER_CONFIG, resources.policy());
    account.add(Kind.RESERVATION, resources.reservation());
    account.serve(
        AwsOperation.DescribeTrainingPlanExtensionHistory,
        request -> replyForPlan(request, "TrainingPlanExtensions", resources::extensionHistory));
    account.serve(
        AwsOperation.SearchTrainingPlanOfferings,
        request -> replyForPlan(request, "TrainingPlanExtensionOfferings", resources::offers));
    account.serveGpus((cluster, hour) -> gpuPercent(hour));
    new DemoEc2(new DemoClock(today, now)).addTo(account);
    return account;
  }

  /**
   * Only prod has GPUs. They work harder by day, and one evening its training job hangs until
   * morning.
   */
  private double gpuPercent(Instant hour) {
    boolean hung = !hour.isBefore(time(-9, 20)) && hour.isBefore(time(-8, 6));
    long hours = Duration.between(time(-11, 0), hour).toHours();
    return hung ? 1 : 62 + hours / 24 * 7 % 19 + (hours % 24 >= 8 ? 9 : 0);
  }

  private static Map<String, Object> replyForPlan(
      Document request, String field, Function<String, List<Fields>> itemsOfPlan) {
    String plan = Text.endOfArn(request.require("TrainingPlanArn"));
    return Map.of(field, itemsOfPlan.apply(plan).stream().map(Fields::toMap).toList());
  }

  private Instant time(int day, int hour) {
    return DemoClock.time(today, day, hour);
  }

  /** The account's resources at one time, as SageMaker would return them. */
  private final class Resources {
    private final Instant now;

    Resources(Instant now) {
      this.now = now;
    }

    List<Fields> plans() {
      boolean extended = reached(-2, 16);
      String finetuneFee = extended ? "369734.40" : "123244.80";
      var plans = new ArrayList<Fields>();
      plans.add(plan("llm-ablations", H100, 4, 4, "113270.40", -52, -22));
      plans.add(
          plan("llm-pretrain", H100, 16, nodeDown() ? 15 : 16, "422876.16", -26, 2)
              .put("UnhealthyInstanceCount", nodeDown() ? 1 : 0));
      plans.add(plan("vision-finetune", H200, 8, h200InUse(), finetuneFee, -10, extended ? 32 : 4));
      plans.add(plan("speech-trainium", TRAINIUM, 6, trainiumInUse(), "216267.84", -6, 36));
      if (reached(-7, 17)) {
        plans.add(plan("llm-next", B200, 24, 24, "1812326.40", 9, 30, 37, 58));
      }
      return plans;
    }

    /** The first payment fails, and the second goes through. */
    List<Fields> extensionHistory(String plan) {
      var history = new ArrayList<Fields>();
      if (plan.equals("vision-finetune") && reached(-3, 6)) {
        history.add(
            extension("first", 4, 28, "246489.60")
                .put("Status", reached(-3, 18) ? "Failed" : "Pending"));
      }
      if (plan.equals("vision-finetune") && reached(-2, 16)) {
        history.add(
            extension("second", 4, 28, "246489.60")
                .put("Status", reached(4, 11) ? "Active" : "Scheduled"));
      }
      return history;
    }

    List<Fields> offers(String plan) {
      return switch (plan) {
        case "llm-pretrain" ->
            List.of(extension(plan, 2, 14, "229662.72"), extension(plan, 2, 28, "426048.00"));
        case "vision-finetune" ->
            List.of(extension(plan, reached(-2, 16) ? 32 : 4, 28, "246489.60"));
        case "speech-trainium" -> List.of(extension(plan, 36, 42, "216267.84"));
        default -> List.of();
      };
    }

    private Fields extension(String name, int firstDay, int days, String fee) {
      return new Fields()
          .put("TrainingPlanExtensionOfferingId", "tpeo-" + Text.hash(name + days).substring(0, 12))
          .put("StartDate", time(firstDay, 11).getEpochSecond())
          .put("EndDate", time(firstDay + days, 11).getEpochSecond())
          .put("DurationHours", days * 24)
          .put("UpfrontFee", fee)
          .put("CurrencyCode", "USD");
    }

    private int h200InUse() {
      return !reached(-10, 11) ? 0 : between(5, 2, 5, 6) ? 2 : 8;
    }

    private int trainiumInUse() {
      return !reached(-6, 11) ? 0 : between(-1, 9, 1, 9) ? 1 : 5;
    }

    List<Fields> clusters() {
      int h100InUse = reached(2, 11) ? 0 : nodeDown() ? 15 : 16;
      var prod = new ArrayList<Map<String, Object>>();
      prod.add(group("system", "ml.m5.4xlarge", 2, 2, null));
      prod.add(group("h100-reserved", H100, h100InUse, reached(3, 9) ? 0 : 16, "llm-pretrain"));
      prod.add(group("h100-on-demand", H100, 2, 2, null));
      prod.add(group("h200-reserved", H200, h200InUse(), 8, "vision-finetune"));
      // The first group for the next plan has the cluster's subnet, which is in another zone.
      if (between(-1, 15, 3, 10)) {
        prod.add(group("b200", B200, 0, 24, "llm-next"));
      }
      if (reached(8, 16)) {
        prod.add(
            new Fields()
                .putAll(group("b200-reserved", B200, reached(9, 11) ? 24 : 0, 24, "llm-next"))
                .put("OverrideVpcConfig", vpc(DemoEc2.NEXT_PLANS_SUBNET))
                .toMap());
      }
      Map<String, Object> tieredStorage =
          Map.of("Mode", "Enable", "InstanceMemoryAllocationPercentage", reached(-3, 13) ? 10 : 20);
      Map<String, Object> patching =
          Map.of(
              "PatchingStrategy",
              "WhenIdle",
              "CurrentPatchSchedule",
              Map.of("NextPatchDate", time(12, 6).getEpochSecond()));
      Map<String, Object> trainium =
          new Fields()
              .putAll(
                  group("trainium", TRAINIUM, trainiumInUse(), trainiumInUse(), "speech-trainium"))
              .put("AutoPatchConfig", reached(-2, 6) ? patching : null)
              .toMap();
      return List.of(
          cluster(PROD, "prod", prod).put("TieredStorageConfig", tieredStorage),
          cluster(ARN + "cluster/p8w4n6c0z5de", "speech-lab", List.of(trainium)));
    }

    Map<String, Object> reservation() {
      String id = "smcr-7h2k9d4m1x6q";
      return new Fields()
          .put(Kind.RESERVATION.arnField(), ARN + "sm-capacity-reservation/" + id)
          .put("SMCapacityReservationId", id)
          .put("Status", "Active")
          .put("InstanceType", "ml.p4d.24xlarge")
          .put("TotalInstanceCount", 4)
          .put("AvailableInstanceCount", 0)
          .put("StartTime", time(-40, 11).getEpochSecond())
          .put("EndTime", time(15, 11).getEpochSecond())
          .toMap();
    }

    Map<String, Object> policy() {
      boolean failed = between(-8, 9, -8, 11);
      String status =
          !reached(-8, 8)
              ? "Created"
              : failed ? "UpdateFailed" : reached(-8, 11) ? "Updated" : "Updating";
      List<Map<String, Object>> classes =
          List.of(
              Map.of("Name", "training", "Weight", reached(-8, 8) ? 90 : 70),
              Map.of("Name", "experiments", "Weight", 30));
      return governed(
              Kind.SCHEDULER_CONFIG, "a7c2e9f4b1d6", "prod-policy", status, reached(-8, 8) ? 2 : 1)
          .put(
              "FailureReason",
              failed ? "The task governance add-on did not accept the new priority classes." : null)
          .put("StatusDetails", Map.of("PriorityClasses", status, "FairShare", "Created"))
          .put("SchedulerConfig", Map.of("FairShare", "Enabled", "PriorityClasses", classes))
          .toMap();
    }

    List<Fields> quotas() {
      var quotas = new ArrayList<Fields>();
      quotas.add(quota("b1d8f3a6c9e2", "language", H100, 12, "Created"));
      quotas.add(quota("c4e7a0d3f6b9", "evaluation", H100, 4, "Created"));
      quotas.add(quota("d2f5b8e1a4c7", "vision", H200, 8, "Created"));
      if (between(-1, 22, 1, 8)) {
        quotas.add(
            quota("e6a9c2f5b8d1", "robotics", H200, 2, "CreateFailed")
                .put("FailureReason", "The namespace hyperpod-ns-robotics could not be created."));
      }
      return quotas;
    }

    /** {@code days} has a start and an end for each block. */
    private Fields plan(String name, String type, int count, int inUse, String fee, int... days) {
      var blocks = new ArrayList<Map<String, Object>>();
      for (int index = 0; index < days.length; index += 2) {
        blocks.add(
            period(days[index], days[index + 1], "Active")
                .put(
                    "ReservedCapacityArn",
                    ARN + "reserved-capacity/" + name + "-" + (index / 2 + 1))
                .put("ReservedCapacityType", "Instance")
                .put("InstanceType", type)
                .put("TotalInstanceCount", count)
                .put("AvailabilityZone", type.equals(B200) ? "us-west-2c" : "us-west-2b")
                .put(
                    "AvailabilityZoneId",
                    type.equals(B200) ? DemoEc2.NEXT_PLANS_ZONE : DemoEc2.USUAL_ZONE)
                .toMap());
      }
      boolean active = blocks.stream().anyMatch(block -> "Active".equals(block.get("Status")));
      return period(days[0], days[days.length - 1], active ? "Active" : "Scheduled")
          .put("TrainingPlanArn", ARN + "training-plan/" + name)
          .put("TrainingPlanName", name)
          .put("UpfrontFee", fee)
          .put("CurrencyCode", "USD")
          .put("TotalInstanceCount", count)
          .put("InUseInstanceCount", active ? inUse : 0)
          .put("TargetResources", List.of("hyperpod-cluster"))
          .put("ReservedCapacitySummaries", blocks);
    }

    private Fields period(int firstDay, int lastDay, String statusWithin) {
      return new Fields()
          .put(
              "Status",
              reached(lastDay, 11) ? "Expired" : reached(firstDay, 11) ? statusWithin : "Scheduled")
          .put("StartTime", time(firstDay, 11).getEpochSecond())
          .put("EndTime", time(lastDay, 11).getEpochSecond())
          .put("DurationHours", (lastDay - firstDay) * 24);
    }

    private Fields cluster(String arn, String name, List<Map<String, Object>> groups) {
      return new Fields()
          .put("ClusterArn", arn)
          .put("ClusterName", name)
          .put("ClusterStatus", "InService")
          .put("VpcConfig", vpc(DemoEc2.USUAL_SUBNET))
          .put("InstanceGroups", groups);
    }

    private static Map<String, Object> vpc(String subnet) {
      return Map.of(
          "Subnets", List.of(subnet), "SecurityGroupIds", List.of("sg-05e1c9b3a7d2f4680"));
    }

    private Map<String, Object> group(
        String name, String type, int current, int target, @Nullable String plan) {
      return new Fields()
          .put("InstanceGroupName", name)
          .put("InstanceType", type)
          .put("CurrentCount", current)
          .put("TargetCount", target)
          .put("Status", "InService")
          .put("TrainingPlanArn", plan == null ? null : ARN + "training-plan/" + plan)
          .toMap();
    }

    private Fields quota(String id, String team, String type, int count, String status) {
      return governed(Kind.COMPUTE_QUOTA, id, team + "-quota", status, 1)
          .put("ActivationState", "Enabled")
          .put("ComputeQuotaTarget", Map.of("TeamName", team, "FairShareWeight", 50))
          .put(
              "ComputeQuotaConfig",
              Map.of(
                  "ComputeQuotaResources", List.of(Map.of("InstanceType", type, "Count", count))));
    }

    private Fields governed(Kind kind, String id, String name, String status, int version) {
      String path = kind == Kind.COMPUTE_QUOTA ? "compute-quota" : "cluster-scheduler-config";
      return new Fields()
          .put(kind.apiName() + "Arn", ARN + path + "/" + id)
          .put(kind.apiName() + "Id", id)
          .put(kind.apiName() + "Version", version)
          .put("Name", name)
          .put("Status", status)
          .put("ClusterArn", PROD)
          .put("LastModifiedBy", ADMIN);
    }

    private boolean nodeDown() {
      return between(-4, 14, -4, 17);
    }

    private boolean reached(int day, int hour) {
      return !now.isBefore(time(day, hour));
    }

    private boolean between(int firstDay, int firstHour, int lastDay, int lastHour) {
      return reached(firstDay, firstHour) && !reached(lastDay, lastHour);
    }
  }
}
