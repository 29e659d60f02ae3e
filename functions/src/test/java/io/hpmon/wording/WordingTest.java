package io.hpmon.wording;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.MailFormat;
import io.hpmon.delivery.Message;
import io.hpmon.model.Alert;
import io.hpmon.model.AlertType;
import io.hpmon.model.ClusterEvent;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.cluster.ScheduledPatch;
import io.hpmon.model.health.MissingSubscription;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.poll.Roster;
import io.hpmon.rules.EventRules;
import io.hpmon.rules.TestAlert;
import io.hpmon.support.Json;
import io.hpmon.testing.Approved;
import io.hpmon.testing.FakeBlock;
import io.hpmon.testing.FakePlan;
import io.hpmon.testing.FakeRoutes;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Every alert type in each of its wordings, as mail and as data, against an approved file. */
class WordingTest {
  private final StringBuilder text = new StringBuilder();
  private final Set<AlertType> shown = EnumSet.of(AlertType.MONITOR_DIGEST);

  @Test
  void everyAlertReadsAsApproved() throws IOException {
    governance();
    reservations();
    plans();
    clusters();
    monitorAndEvents();
    faultsOfTheMonitor();
    clustersInProgress();
    List.of("hyperpod-cluster", "training-job", "endpoint", "studio-apps").forEach(this::endsOf);
    triageContext();
    routes();
    money();
    capacity();
    subscriptions();
    outages();
    worsening();
    plannedEnds();
    incomplete();
    replacements();
    ec2Reservations();
    firstDay();
    patches();
    gpus();
    instancesThatCannotBeUsed();
    assertThat(shown).containsExactlyInAnyOrder(AlertType.values());
    Approved.verify("wording.txt", text.toString());
  }

  private void gpus() {
    var stack = new Harness();
    var plan = stack.account.plan("llm", "-9d", "744h").offering(1, "8400").offering(28, "210000");
    var cluster = stack.account.cluster("prod");
    var group = cluster.group("gpu", 16, plan);
    cluster.gpuPercent = hour -> hour.equals(FakeTime.START) ? 80 : 1.26;
    show(stack, "0");
    show(stack, "70m");
    cluster.eks = true;
    show(stack, "6h");
    plan.inUse = 12;
    group.having(12).target = 12;
    stack.account.cluster("lab").group("gpu", 2, plan);
    stack.account.fail("GetMetricData", Cause.DENIED);
    show(stack, "7h");
    stack.account.plan("next", "41d", "90d");
    show(stack, "12h");
  }

  private void instancesThatCannotBeUsed() {
    var stack = new Harness();
    var plan = stack.account.plan("llm", "0", "30d");
    plan.inUse = 2;
    plan.spare = 2;
    stack.account.cluster("prod").group("gpu", 5, plan).having(2);
    stack.pollAt("0");
    show(stack, "7d");
  }

  private void governance() {
    var stack = new Harness();
    var policy = stack.account.policy("research").on(stack.account.cluster("prod"));
    var quota = stack.account.quota("vision");
    stack.poll();
    for (String status : List.of("CreateFailed", "UpdateFailed", "DeleteFailed")) {
      policy.set(status, "The add-on is not ready.");
      quota.set(status, null);
      show(stack, "1m");
    }
    policy.set("Updated", null).components.put("FairShare", "UpdateRollbackFailed");
    quota.set("UpdateFailed", "Queue rejected.");
    stack.account.fail("DescribeComputeQuota", Cause.FAILED);
    show(stack, "1m");
    stack.account.heal();
    policy.set("Updating", null).components.clear();
    quota.set("Updating", null);
    stack.poll();
    show(stack, "30m");
    policy.update("FairShare", "Disabled");
    quota.update("Weight", 20);
    show(stack, "1m");
    quota.set("DeleteFailed", null);
    stack.poll();
    stack.account.remove(policy);
    quota.set("Deleted", null);
    show(stack, "1m");
  }

  private void reservations() {
    var stack = new Harness();
    stack.environment.put("TIME_ZONE", "America/Los_Angeles");
    var plan = stack.account.plan("llm", "20h", "10d");
    var cluster = stack.account.cluster("prod").checkpointing("Enable", 20);
    cluster.group("reserved", 16, plan);
    cluster.group("on-demand", 2, null);
    stack.account.quota("vision").on(cluster);
    show(stack, "0");
    plan.message = "Payment is being processed.";
    show(stack, "21h");
    plan.all("Active");
    show(stack, "3h");
    show(stack, "8d");
    plan.first().end = FakeTime.at("30d");
    show(stack, "1m");
    stack.account.quota("speech").on(cluster);
    stack.account.plan("later", "40d", "90d");
    cluster.checkpointing("Disable", null);
    stack.pollAt("29d");
    show(stack, "23h");
    show(stack, "1h");

    stack = new Harness();
    plan =
        stack.account.plan("split", "-9d", "30m", "30m", "3h", "5d", "9d", "20d", "30d").forJobs();
    plan.blocks.get(3).is("Failed").zone = null;
    plan.blocks.get(3).type = "ml.p9.96xlarge";
    show(stack, "0");
    stack.account.fail("List.*", Cause.FAILED);
    show(stack, "2h");
    show(stack, "1h");

    stack = new Harness();
    plan = stack.account.plan("bare", "-9d", "5h").all("Scheduled");
    stack.account.fail("ListClusters", Cause.FAILED);
    show(stack, "0");
    stack.account.heal();
    stack.account.remove(plan);
    show(stack, "1m");
  }

  private void plans() {
    var stack = new Harness();
    var idle = stack.account.plan("llm", "-1d", "30d");
    idle.inUse = 2;
    idle.unhealthy = 2;
    idle.spare = 1;
    var mixed = stack.account.plan("mixed", "-1d", "30d", "-1d", "31d").shared();
    mixed.blocks.get(1).type = "ml.trn2.48xlarge";
    mixed.inUse = 0;
    mixed.unhealthy = 1;
    mixed.fee = null;
    stack.account.plan("unpaid", "9d", "19d").all("Failed").message = "Payment declined.";
    stack.account.plan("forgotten", "20h", "30d");
    stack.account.plan("odd").status = "Paused";
    show(stack, "0");
    show(stack, "2h");
    idle.inUse = 16;
    idle.unhealthy = 0;
    stack.account.remove(mixed);
    show(stack, "1m");
  }

  private void clusters() {
    var stack = new Harness();
    var cluster = stack.account.cluster("prod");
    var workers = cluster.group("workers", 8, null).having(6);
    var head = cluster.group("head", 1, null);
    var old = cluster.group("old", 4, stack.account.plan("spent", "-9d", "-1d")).having(0);
    stack.poll();
    head.status = "Degraded";
    cluster.checkpointing("Enable", 40).set("InService", "No capacity.");
    show(stack, "30m");
    workers.having(8);
    old.planArn = null;
    cluster.groups.remove(head);
    cluster.checkpointing("Enable", 10).autoscaler = "Failed";
    show(stack, "1m");
    workers.status = "Odd";
    cluster.checkpointing("Disable", null).set("Failed", "The lifecycle script failed.");
    show(stack, "1m");
    stack.account.remove(cluster);
    show(stack, "1m");
  }

  private void monitorAndEvents() {
    for (String operation : List.of("ListClusters", "AssumeRole", "ListAccounts")) {
      var stack = new Harness();
      var faults = List.of(new ReadFault(operation, true, "AccessDenied"));
      stack
          .monitor(stack.store, scope -> stack.account)
          .lead(Harness.HOME, faults, "run", stack.deadline())
          .poll()
          .alerts()
          .forEach(this::show);
      show(stack, "1m");
    }
    for (ClusterEvent event :
        List.of(
            new ClusterEvent.NodeUnhealthy(
                "arn:prod", "prod", "i-1", "GPU fell off the bus.", "Replace", "Wait."),
            new ClusterEvent.NodeUnhealthy("arn:prod", "it's $(prod)", "i-1", null, "None", null),
            new ClusterEvent.Failure(
                "arn:prod", "prod", "workers", "i-1", "Instance creation failed.", "No capacity."),
            new ClusterEvent.Failure("arn:prod", "prod", null, null, "Scaling failed.", null))) {
      show(
          Alert.notice(
              Harness.HOME, FakeTime.START, EventRules.finding(Harness.HOME, event), "", false));
    }
    show(TestAlert.of(Harness.HOME, Severity.INFO, "deploy", FakeTime.START));
  }

  private void clustersInProgress() {
    var stack = new Harness();
    var cluster = stack.account.cluster("prod").set("Updating", null);
    var big = cluster.group("big", 64, null).having(20);
    big.status = "Creating";
    big.min = 50;
    stack.poll();
    show(stack, "2h");
    cluster.set("InService", null);
    big.status = "InService";
    big.target = 0;
    big.patch = "RollbackComplete";
    show(stack, "1h");
    stack.account.hooks.add(
        operation -> {
          throw new ReadException("AssumeRole", Cause.DENIED, "RegionDisabledException", true);
        });
    show(stack, "1m");
  }

  /**
   * The ends of three plans: an owned plan with a successor, a shared plan without one, and a
   * drained plan.
   */
  private void endsOf(String target) {
    var stack = new Harness();
    List<FakePlan> plans =
        List.of(
            stack.account.plan("own", "-9d", "20h"),
            stack.account.plan("borrowed", "-9d", "20h").shared(),
            stack.account.plan("drained", "-9d", "20h"),
            stack.account.plan("next", "1d", "30d"));
    plans.forEach(plan -> plan.targets = List.of(target));
    plans.get(1).first().type = "ml.trn2.48xlarge";
    plans.get(2).inUse = 0;
    if (target.equals("hyperpod-cluster")) {
      var cluster = stack.account.cluster("prod");
      cluster.group("workers", 16, plans.get(0));
      cluster.group("emptied", 0, plans.get(2));
    }
    show(stack, "0");
    stack.pollAfter("20h");
    stack.raised.stream()
        .filter(alert -> alert.finding().type() == AlertType.RESERVATION_EXPIRED)
        .forEach(this::show);
  }

  /**
   * The text that triage adds: a node's earlier faults, why an alert waited, and what else is open.
   */
  private void triageContext() {
    var stack = new Harness();
    stack.triage = true;
    var cluster = stack.account.cluster("prod");
    var workers = cluster.group("workers", 8, null);
    stack.poll();
    for (int fault = 0; fault < 3; fault++) {
      stack.nodeFails(cluster, "i-1", "Reboot");
      stack.pollAfter("25m");
    }
    showTold(stack);
    for (int node = 2; node <= 6; node++) {
      stack.nodeFails(cluster, "i-" + node, "Replace");
    }
    workers.having(7);
    stack.poll();
    showTold(stack);
    stack.pollAfter("30m");
    stack.pollAfter("2h");
    showTold(stack);
    stack.account.policy("research").on(cluster).set("UpdateFailed", "No.");
    stack.poll();
    showTold(stack);
  }

  private void subscriptions() {
    var stack = new Harness();
    String topic = "arn:aws:sns:us-west-2:111122223333:";
    stack.store.save(
        List.of(
            new MissingSubscription(
                MissingSubscription.ALERTS,
                topic + "alerts",
                "o'hara@example.com",
                false,
                List.of("warning", "critical")),
            new MissingSubscription(
                MissingSubscription.ALARMS,
                topic + "alarms",
                "o'hara@example.com",
                true,
                List.of())));
    show(stack, "0");
    stack.store.save(List.of());
    show(stack, "1m");
  }

  private void routes() {
    var stack = new Harness();
    stack.stackOptions = List.of("--stack", "monitor", "--region", "us-west-2");
    stack.routes = new FakeRoutes(stack.time, FakeRoutes.route("oncall", "pagerduty", "'mach':{}"));
    show(stack, "0");
    stack.pollAfter("10m");
    show(stack, "1m");
    stack.routes.set(FakeRoutes.route("oncall", "pagerduty"));
    show(stack, "1m");
    show(stack, "1m");
    stack.routes.secret = "{";
    show(stack, "5m");
    stack.account.quota("vision").set("UpdateFailed", "Queue rejected.");
    stack.routes.set(FakeRoutes.route("oncall", "pagerduty"), FakeRoutes.route("irm", "webhook"));
    stack.poll();
    stack.routes.set(FakeRoutes.renamed(FakeRoutes.route("new", "pagerduty"), "oncall"));
    stack.pollAfter("5m");
    stack
        .store
        .history(Harness.HOME, stack.time.now(), stack.time.now())
        .alerts()
        .forEach(this::show);
  }

  private void money() {
    var stack = new Harness();
    stack.poll();
    var plan =
        stack
            .account
            .plan("llm", "0", "40d")
            .forJobs()
            .offering(14, "105000.00")
            .offering(28, "210000.00");
    plan.inUse = 9;
    plan.workloads.add("pretrain");
    show(stack, "1m");
    show(stack, "10d");
    plan.extend(14, "105000.00", "Pending");
    show(stack, "24d");
    plan.extend(14, "105000.00", "Failed");
    show(stack, "5m");
    stack.account.fail("Search.*|ListTrainingJobs", Cause.DENIED);
    show(stack, "4d");
  }

  private void capacity() {
    var stack = new Harness();
    stack.account.reservation("smcr-1", "-9d", "2d").inUse = 1;
    show(stack, "0");
    show(stack, "2h");
    show(stack, "2d");
  }

  private void ec2Reservations() {
    var stack = new Harness();
    stack.environment.put("EC2_RESERVATIONS", "on");
    var block =
        stack.account.ec2("cr-1", "1h", "5d").offering(1, "7600.00").offering(7, "52000.00");
    block.feeTag = "38000 USD";
    block.inUse = 2;
    block.instanceTags.addAll(List.of(Map.of("aws:eks:cluster-name", "ci"), Map.of()));
    var unpaid = stack.account.ec2("cr-2", "9d", "20d");
    show(stack, "0");
    unpaid.status = "payment-failed";
    show(stack, "2h");
    block.status = "active";
    block.extend(Duration.ofDays(7), "52000.00", "payment-pending");
    show(stack, "2d");
    block.extend(Duration.ofDays(7), "52000.00", "payment-failed");
    show(stack, "2h");
    block.extend(Duration.ofDays(1), "7600.00", "payment-succeeded");
    show(stack, "5m");
    stack.pollAt("8609m");
    show(stack, "1m");
    show(stack, "30m");

    stack = new Harness();
    stack.environment.put("EC2_RESERVATIONS", "on");
    var ordinary = stack.account.ec2("cr-3", "-9d", "2d").ordinary();
    ordinary.inUse = 1;
    stack.account.ec2("cr-4", "9d", "30d").ordinary().status = "delayed";
    stack.account.ec2("cr-5", "-9d", "2d").ownedBy("999988887777").inUse = 0;
    show(stack, "0");
    show(stack, "2h");
    ordinary.status = "cancelled";
    show(stack, "15m");
    stack.account.fail("DescribeCapacityReservations", Cause.DENIED);
    show(stack, "2d");
    stack.environment.clear();
    show(stack, "1m");
  }

  private void firstDay() {
    var stack = new Harness();
    var plan = stack.account.plan("llm", "9d", "30d");
    plan.first().zoneId = "usw2-az3";
    var cluster = stack.account.cluster("prod");
    var group = cluster.group("gpu", 16, plan).having(0);
    group.subnets = List.of(stack.account.subnet(3, 200));
    show(stack, "0");
    group.subnets = List.of(stack.account.subnet(1, 4000));
    group.type = "ml.p5en.48xlarge";
    stack.account.serviceQuotas.put(FakeBlock.P5, 0);
    show(stack, "1m");
    stack.account.fail("ListServiceQuotas", Cause.DENIED);
    stack.pollAt("8d");
    stack.raised.stream()
        .filter(alert -> alert.finding().type() == AlertType.PLAN_NOT_READY)
        .forEach(this::show);
    show(stack, "1d");
  }

  private void patches() {
    var stack = new Harness();
    var cluster = stack.account.cluster("prod");
    for (String strategy : List.of("WhenIdle", "WhenAllIdle", "DrainFirst")) {
      cluster.group("gpu-" + cluster.groups.size(), 8, null).nextPatch =
          new ScheduledPatch(FakeTime.at("2d"), strategy);
    }
    cluster.groups.get(0).image = "EndOfLife";
    show(stack, "0");
    cluster.groups.get(0).image = "UpToDate";
    show(stack, "1m");
  }

  private void incomplete() {
    var stack = new Harness();
    stack.account.reservation("smcr-1", "-9d", "90d");
    stack.poll();
    for (Cause then : new Cause[] {null, Cause.DENIED}) {
      stack.account.fail("ListCapacityReservations", Cause.FAILED);
      stack.pollAfter("15m");
      show(stack, "2h");
      stack.account.heal();
      if (then != null) {
        stack.account.fail("ListCapacityReservations", then);
      }
      show(stack, "5m");
    }
  }

  private void replacements() {
    var stack = new Harness();
    var cluster = stack.account.cluster("prod");
    var quota = stack.account.quota("vision").on(cluster);
    var policy = stack.account.policy("research").on(cluster);
    stack.poll();
    stack.account.remove(quota);
    stack.account.remove(policy);
    stack.account.quota("vision").on(cluster).arn += "-2";
    stack.account.policy("fair").on(cluster).settings.put("Weight", 20);
    show(stack, "1m");
  }

  private void outages() {
    var stack = new Harness();
    stack.triage = true;
    var plan = stack.account.plan("llm", "-9d", "90d");
    var cluster = stack.account.cluster("prod");
    var workers = cluster.group("workers", 16, plan);
    stack.account.quota("vision").on(cluster);
    stack.poll();
    stack.nodeFails(cluster, "i-1", "Replace");
    workers.having(6);
    plan.inUse = 6;
    stack.poll();
    show(stack, "10m");
    show(stack, "2h");
    workers.having(0).status = "Failed";
    stack.poll();
    show(stack, "10m");
    workers.having(15).status = "InService";
    plan.inUse = 15;
    show(stack, "1h");
    workers.having(2).status = "SystemUpdating";
    workers.batch = 4;
    stack.poll();
    show(stack, "10m");
    workers.planArn = null;
    show(stack, "1m");

    stack = new Harness();
    cluster = stack.account.cluster("slurm");
    var head = cluster.group("head", 1, null);
    var login = cluster.group("login", 1, null);
    head.role = "Controller";
    login.role = "Login";
    cluster.groups.forEach(group -> group.type = "ml.m5.4xlarge");
    stack.poll();
    cluster.groups.forEach(group -> group.having(0));
    stack.poll();
    show(stack, "30m");
  }

  private void worsening() {
    var stack = new Harness();
    stack.triage = true;
    stack.environment.put("IDLE_COST_PAGE", "1000");
    var workers = stack.account.cluster("prod").group("workers", 40, null).having(39);
    var plan = stack.account.plan("llm", "-9d", "30d");
    plan.first().ultraServerType = "ml.u-p6e-gb200x72";
    plan.inUse = 2;
    var quota = stack.account.quota("vision").promising(true, 40, null);
    stack.poll();
    stack.pollAfter("2h");
    workers.having(30);
    plan.unhealthy = 2;
    plan.spare = 0;
    quota.promising(true, 4, null).update("Count", 4);
    show(stack, "1m");
    stack.acknowledge("3h");
    show(stack, "30m");
    show(stack, "4h");
  }

  private void plannedEnds() {
    var stack = new Harness();
    stack.stackOptions = List.of("--stack", "monitor");
    var plan = stack.account.plan("sweeps", "-9d", "8d", "10d", "15d");
    var workers = stack.account.cluster("prod").group("workers", 16, plan);
    var reservation = stack.account.reservation("smcr-1", "-9d", "191h");
    stack.pollAfter("22h");
    plan.inUse = 0;
    reservation.inUse = 0;
    workers.having(0).target = 0;
    show(stack, "1h");
  }

  private void showTold(Harness stack) {
    stack.raised.stream().filter(alert -> alert.attention().told()).forEach(this::show);
  }

  private void faultsOfTheMonitor() {
    var stack = new Harness();
    stack.environment.putAll(Map.of("TIME_ZONE", "PST", "REGIONS", "oregon"));
    stack.plant("state#" + Harness.HOME.id(), "arn:later", Map.of("format", 2L));
    stack.plant("scopes", Harness.HOME.id(), Map.of("revision", "seven"));
    stack.plant("outbox", "!silence#a", Map.of("data", "{}"));
    stack.plant("outbox", "MAIL:alerts#0#a", Map.of("format", 2L));
    show(stack, "0");
    stack.environment.clear();
    show(stack, "1m");

    stack.account.cluster("prod");
    stack.account.cluster("secret").describeFails = Cause.DENIED;
    show(stack, "1m");
    stack.account.fail("ListComputeQuotas|ListClusterSchedulerConfigs", Cause.DENIED);
    show(stack, "1m");
    stack
        .fleet(
            new Roster(new Scope("999988887777", "us-east-1"), Set.of(), Set.of(), false, Set.of()),
            stack.store,
            null,
            null)
        .dispatch(stack.deadline());
    List<Alert> all =
        stack.store.history(Harness.HOME, stack.time.now(), stack.time.now()).alerts();
    show(all.get(all.size() - 1));
  }

  private void show(Harness stack, String after) {
    stack.pollAfter(after);
    stack.raised.forEach(this::show);
  }

  private void show(Alert alert) {
    shown.add(alert.finding().type());
    Message mail = new MailFormat(ZoneOffset.UTC).message(List.of(alert));
    text.append(mail.body().substring(0, mail.body().indexOf("Seen: ")).replace("\n\n", "\n"))
        .append(Json.write(alert.finding().details()))
        .append('\n')
        .append(mail.attributes().values())
        .append("\n\n");
  }
}
