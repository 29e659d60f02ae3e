package io.hpmon.cli.plan;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.aws.SdkSageMaker;
import io.hpmon.cli.source.AwsSession;
import io.hpmon.cli.source.DemoAccount;
import io.hpmon.cli.source.InProcessHttpClient;
import io.hpmon.model.Plan;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Scope;
import io.hpmon.model.money.Extension;
import io.hpmon.model.money.Purchase;
import io.hpmon.model.read.Lookup;
import io.hpmon.poll.read.LookupRunner;
import io.hpmon.rules.plan.ExtensionOffers;
import io.hpmon.rules.plan.Workloads;
import io.hpmon.support.Tasks;
import io.hpmon.support.Time;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sagemaker.SageMakerClient;

/** Looks up a plan's extension offers and workloads, with the user's own credentials. */
@Internal
public record PlanLookups(SageMakerClient client, Scope scope) implements AutoCloseable {
  /** AWS limits the rate of searches for offers, so a command searches for only this many plans. */
  private static final int MAX_SEARCHES = 8;

  /** One of today's offers to extend a plan, or the reason why the plan has none. */
  public record Offer(Plan plan, Optional<Extension> terms, @Nullable String whyNone) {}

  public static PlanLookups live(AwsSession aws, Scope scope) {
    return new PlanLookups(aws.clients().sageMaker(scope.region(), null), scope);
  }

  static PlanLookups ofDemo(Instant now) {
    return new PlanLookups(
        InProcessHttpClient.sageMaker(() -> new DemoAccount(now).at(now)), DemoAccount.SCOPE);
  }

  public List<Offer> offers(List<Plan> plans, Instant now) {
    var offers = new ArrayList<Offer>();
    for (int index = 0; index < plans.size(); index++) {
      Plan plan = plans.get(index);
      if (plan.lastBlock().filter(block -> plan.extensible(block, now)).isEmpty()) {
        offers.add(none(plan, "AWS takes extensions from 57 days until an hour before the end"));
      } else if (Purchase.of(plan).pending().isPresent()) {
        offers.add(none(plan, "An extension awaits its payment"));
      } else if (index >= MAX_SEARCHES) {
        offers.add(none(plan, "Not searched for: see hpmon plan"));
      } else {
        offers.addAll(search(plan));
      }
    }
    return offers;
  }

  Lookup.Result<List<Workloads.Workload>> workloads(Plan plan) {
    return Workloads.on(plan, lookups());
  }

  @Override
  public void close() {
    client.close();
  }

  private List<Offer> search(Plan plan) {
    Lookup.Result<List<Extension>> result = ExtensionOffers.search(plan, lookups());
    List<Extension> found = requireNonNullElse(result.found(), List.of());
    if (!found.isEmpty()) {
      return Stream.concat(
              found.stream().map(terms -> new Offer(plan, Optional.of(terms), null)),
              Stream.ofNullable(result.fault())
                  .map(fault -> none(plan, "Others could not be looked up: " + fault.reason())))
          .toList();
    }
    ReadFault fault = result.fault();
    String why =
        fault == null ? "AWS offers none at present" : "Could not be looked up: " + fault.reason();
    return List.of(none(plan, why));
  }

  private static Offer none(Plan plan, String why) {
    return new Offer(plan, Optional.empty(), why);
  }

  private LookupRunner lookups() {
    return new LookupRunner(
        unused -> new SdkSageMaker(client, scope, null), scope, Time.SYSTEM, Tasks.threaded());
  }
}
