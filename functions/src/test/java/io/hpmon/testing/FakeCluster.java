package io.hpmon.testing;

import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.model.cluster.ScheduledPatch;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

public final class FakeCluster extends Fake {
  public static final class FakeGroup {
    public String name;
    public String status = "InService";
    public String type = FakeBlock.P5;
    public Integer current;
    public Integer target;
    public String planArn;
    public String planStatus;
    public Integer min;
    public String patch = "";
    public String role;
    public Boolean spot;
    public Integer batch;
    public List<String> subnets = List.of();
    public ScheduledPatch nextPatch;
    public String image;

    public FakeGroup having(Integer current) {
      this.current = current;
      return this;
    }

    Group view() {
      return new Group(
          name,
          status,
          type,
          current,
          target,
          Map.of(type == null ? FakeBlock.P5 : type, current == null ? 0 : current),
          planArn,
          planStatus,
          min,
          patch,
          role,
          spot,
          batch,
          subnets,
          nextPatch,
          image);
    }
  }

  public final List<FakeGroup> groups = new ArrayList<>();
  public String message;
  public String autoscaler;
  public String autoscalerMessage;
  public String mode = "Disable";
  public Integer memoryPercent;
  public Boolean eks;
  public String image;

  /** The GPU utilisation in the hour that starts at a time, or null if CloudWatch has none. */
  public Function<Instant, Double> gpuPercent = hour -> null;

  FakeCluster(Scope scope, String name) {
    super(scope, "cluster", name, "InService");
  }

  public FakeGroup group(String name, int size, FakePlan plan) {
    var group = new FakeGroup();
    group.name = name;
    group.current = size;
    group.target = size;
    group.planArn = plan == null ? null : plan.arn;
    groups.add(group);
    return group;
  }

  public FakeCluster set(String status, String message) {
    this.status = status;
    this.message = message;
    return this;
  }

  public FakeCluster checkpointing(String mode, Integer memoryPercent) {
    this.mode = mode;
    this.memoryPercent = memoryPercent;
    return this;
  }

  @Override
  public Resource view(boolean described) {
    var layout =
        new Cluster.Layout(
            groups.stream().map(FakeGroup::view).toList(),
            new Cluster.Checkpointing(mode, memoryPercent),
            autoscaler,
            autoscalerMessage,
            eks,
            image,
            eks == null ? null : "kube-" + name);
    return new Cluster(arn, name, status, described ? message : null, described ? layout : null);
  }
}
