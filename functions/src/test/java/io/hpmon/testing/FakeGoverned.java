package io.hpmon.testing;

import io.hpmon.model.Fields;
import io.hpmon.model.Governed;
import io.hpmon.model.Kind;
import io.hpmon.model.Quota;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

public final class FakeGoverned extends Fake {
  private final Kind kind;
  public int version = 1;
  public String reason;
  public String clusterArn;
  public String modifiedBy = "arn:aws:iam::111122223333:user/deploy";
  public Instant modifiedAt = FakeTime.START;
  public Quota quota;
  public final Map<String, String> components = new TreeMap<>();
  public final Map<String, Object> settings = new TreeMap<>(Map.of("Weight", 10));

  public final Map<String, Object> onlyDescribed = new TreeMap<>();

  FakeGoverned(Scope scope, Kind kind, String name) {
    super(
        scope,
        kind == Kind.COMPUTE_QUOTA ? "compute-quota" : "cluster-scheduler-config",
        name,
        "Created");
    this.kind = kind;
    if (kind == Kind.COMPUTE_QUOTA) {
      promising(true, 4, null);
    }
  }

  public FakeGoverned set(String status, String reason) {
    this.status = status;
    this.reason = reason;
    return this;
  }

  public FakeGoverned on(FakeCluster cluster) {
    clusterArn = cluster.arn;
    return this;
  }

  public FakeGoverned promising(boolean enabled, Integer count, Integer accelerators) {
    quota = new Quota(name, enabled, List.of(new Quota.Share(FakeBlock.P5, count, accelerators)));
    return this;
  }

  public void update(String setting, Object value) {
    settings.put(setting, value);
    version++;
    status = "Updated";
  }

  @Override
  public Resource view(boolean described) {
    return new Governed(
        kind,
        arn,
        "id-" + name,
        name,
        status,
        version,
        clusterArn,
        FakeTime.START,
        modifiedAt,
        described
            ? new Fields().putAll(settings).putAll(onlyDescribed).toMap()
            : kind == Kind.COMPUTE_QUOTA ? new TreeMap<>(settings) : Map.of(),
        quota,
        described
            ? new Governed.Description(reason, new TreeMap<>(components), modifiedBy, null, null)
            : Governed.Description.NONE,
        false);
  }
}
