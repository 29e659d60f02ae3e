package io.hpmon.testing;

import io.hpmon.model.Kind;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.model.gpu.GpuMetric;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.read.QuotaPage;
import io.hpmon.model.read.Subnet;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.ReadException.Cause;
import io.hpmon.poll.read.ScopeClient;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A fake of AWS for one account and Region, which keeps its resources in memory. */
public final class FakeAccount implements ScopeClient {
  /** Runs before each call, and may fail it. */
  public interface Hook {
    void before(String operation) throws ReadException;
  }

  public final Scope scope;
  public final List<Fake> resources = new ArrayList<>();
  public final List<String> calls = new ArrayList<>();
  public final List<AwsOperation> lookups = new ArrayList<>();
  public final List<Hook> hooks = new ArrayList<>();
  public int pageSize = 100;

  /** If not null, List calls return these outdated resources, while Describe stays up to date. */
  public List<Resource> lagging;

  /** The cause that DescribeClusterEvent gives for each event id. */
  public final Map<String, String> eventCauses = new HashMap<>();

  public final Map<String, Subnet> subnets = new HashMap<>();

  /**
   * The quotas for cluster usage, by instance type. They are on the last of {@link #quotaPages}.
   */
  public final Map<String, Integer> serviceQuotas = new HashMap<>();

  public int quotaPages = 1;

  public FakeAccount(Scope scope) {
    this.scope = scope;
  }

  public FakeGoverned governed(Kind kind, String name) {
    return add(new FakeGoverned(scope, kind, name));
  }

  public FakeGoverned policy(String name) {
    return governed(Kind.SCHEDULER_CONFIG, name);
  }

  public FakeGoverned quota(String team) {
    return governed(Kind.COMPUTE_QUOTA, team);
  }

  /**
   * Adds a plan with one block for each pair of start and end times, which are offsets from the
   * start of the test.
   */
  public FakePlan plan(String name, String... times) {
    var plan = add(new FakePlan(scope, name));
    for (int index = 0; index < times.length; index += 2) {
      plan.add(times[index], times[index + 1]);
    }
    return plan;
  }

  /** Adds a Capacity Reservation. {@code end} is null if it is open-ended. */
  public FakeReservation reservation(String name, String start, String end) {
    return add(new FakeReservation(scope, name, start, end));
  }

  /** {@code end} is null if it is open-ended. */
  public FakeEc2Reservation ec2(String name, String start, String end) {
    return add(new FakeEc2Reservation(scope, name, start, end));
  }

  /** Adds a subnet in the zone with this number, and returns its id. */
  public String subnet(int zone, int free) {
    String id = "subnet-" + subnets.size();
    subnets.put(
        id, new Subnet(id, scope.region() + (char) ('a' + zone - 1), "usw2-az" + zone, free));
    return id;
  }

  public FakeCluster cluster(String name) {
    return add(new FakeCluster(scope, name));
  }

  public void remove(Fake resource) {
    resources.remove(resource);
  }

  /** Fails every operation that matches the pattern, until {@link #heal}. */
  public void fail(String pattern, Cause cause) {
    hooks.add(
        operation -> {
          if (operation.matches(pattern)) {
            throw new ReadException(operation, cause, cause + " for test");
          }
        });
  }

  public void heal() {
    hooks.clear();
  }

  @Override
  public Page list(Kind kind, String token, Duration timeout) throws ReadException {
    call(kind.listOperation());
    List<Resource> all =
        (lagging != null ? lagging : listing())
            .stream().filter(resource -> resource.kind() == kind).toList();
    int from = Math.min(all.size(), token == null ? 0 : Integer.parseInt(token));
    int to = Math.min(all.size(), from + pageSize);
    return new Page(all.subList(from, to), to < all.size() ? String.valueOf(to) : null);
  }

  @Override
  public Resource describe(Resource resource, Duration timeout) throws ReadException {
    String operation = resource.kind().describeOperation();
    call(operation);
    Fake found =
        resources.stream()
            .filter(fake -> fake.arn.equals(resource.arn()))
            .findFirst()
            .orElseThrow(() -> new ReadException(operation, Cause.NOT_FOUND, "no such resource"));
    if (found.describeFails != null) {
      throw new ReadException(operation, found.describeFails, found.describeFails + " for test");
    }
    return found.view(true);
  }

  @Override
  public <T> T lookUp(Lookup<T> lookup, Duration timeout) throws ReadException {
    lookups.add(lookup.operation());
    for (Hook hook : hooks) {
      hook.before(lookup.operation().name());
    }
    List<FakePlan> plans =
        resources.stream().filter(FakePlan.class::isInstance).map(FakePlan.class::cast).toList();
    Stream<FakePlan> named = plans.stream().filter(plan -> plan.arn.equals(lookup.arn()));
    return lookup.cast(
        switch (lookup.operation()) {
          case DescribeClusterEvent -> eventCauses.getOrDefault(lookup.part(), "");
          case DescribeTrainingPlanExtensionHistory ->
              named.flatMap(plan -> plan.history.stream()).toList();
          case SearchTrainingPlanOfferings ->
              named
                  .flatMap(
                      plan ->
                          plan.offers.stream()
                              .filter(
                                  offer ->
                                      lookup.part().isEmpty()
                                          ? !plan.offersNeedADuration
                                          : offer.length().toHours()
                                              == Long.parseLong(lookup.part())))
                  .toList();
          case ListTrainingJobs, ListApps ->
              named.flatMap(plan -> plan.workloads.stream()).toList();
          case ListEndpoints -> plans.stream().flatMap(plan -> plan.workloads.stream()).toList();
          case GetCapacityReservationUsage ->
              resources.stream()
                  .filter(resource -> resource.arn.equals(lookup.arn()))
                  .map(resource -> ((FakeReservation) resource).inUse)
                  .findFirst()
                  .orElseThrow();

          case DescribeEndpoint ->
              plans.stream()
                  .filter(plan -> plan.workloads.contains(lookup.part()))
                  .map(plan -> plan.arn)
                  .toList();
          case DescribeCapacityBlockExtensionHistory ->
              ec2Reservations()
                  .filter(block -> scope.owns(block.arn))
                  .collect(
                      Collectors.toMap(block -> block.name, block -> List.copyOf(block.history)));
          case DescribeCapacityBlockExtensionOfferings ->
              ec2Reservations()
                  .filter(block -> block.arn.equals(lookup.arn()))
                  .flatMap(block -> block.offers.stream())
                  .filter(offer -> offer.length().toHours() == Long.parseLong(lookup.part()))
                  .toList();
          case DescribeInstances ->
              ec2Reservations()
                  .filter(block -> block.name.equals(lookup.part()))
                  .flatMap(block -> block.instanceTags.stream())
                  .toList();
          case DescribeSubnets ->
              Stream.of(lookup.part().split(" "))
                  .flatMap(id -> Stream.ofNullable(subnets.get(id)))
                  .toList();
          case GetMetricData -> gpuHours(lookup);
          case ListServiceQuotas -> quotaPage(lookup.part().split(" ", 2));
          default -> throw new AssertionError("a kind is read with list and describe");
        });
  }

  private Stream<FakeEc2Reservation> ec2Reservations() {
    return resources.stream()
        .filter(FakeEc2Reservation.class::isInstance)
        .map(FakeEc2Reservation.class::cast);
  }

  private NavigableMap<Instant, Double> gpuHours(Lookup<?> lookup) {
    var query = GpuMetric.Query.parse(lookup.part());
    var hours = new TreeMap<Instant, Double>();
    for (Fake resource : resources) {
      if (resource instanceof FakeCluster cluster && cluster.arn.equals(lookup.arn())) {
        Stream.iterate(query.from(), query.to()::isAfter, hour -> hour.plusSeconds(3600))
            .forEach(hour -> hours.compute(hour, (start, none) -> cluster.gpuPercent.apply(start)));
      }
    }
    return hours.subMap(query.from(), true, query.to(), false);
  }

  private QuotaPage quotaPage(String[] codeAndToken) {
    int page = codeAndToken[1].isEmpty() ? 1 : Integer.parseInt(codeAndToken[1]);
    if (codeAndToken[0].isEmpty() && page < quotaPages) {
      return new QuotaPage(Map.of(), String.valueOf(page + 1));
    }
    var byName = new HashMap<String, QuotaPage.Entry>();
    serviceQuotas.forEach(
        (type, value) ->
            byName.put(type + " for cluster usage", new QuotaPage.Entry("L-1234ABCD", value)));
    return new QuotaPage(byName, null);
  }

  public List<Resource> listing() {
    return resources.stream()
        .filter(resource -> resource.listed)
        .map(resource -> resource.view(false))
        .toList();
  }

  private void call(String operation) throws ReadException {
    if (operation.contains("CapacityReservation")) {
      lookups.add(AwsOperation.valueOf(operation));
    } else {
      calls.add(operation);
    }
    for (Hook hook : hooks) {
      hook.before(operation);
    }
  }

  private <F extends Fake> F add(F resource) {
    resources.add(resource);
    return resource;
  }
}
