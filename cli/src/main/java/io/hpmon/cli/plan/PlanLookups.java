package io.hpmon.cli.plan;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.aws.SdkSageMaker;
import io.hpmon.cli.source.AwsSession;
import io.hpmon.cli.source.DemoAccount;
import io.hpmon.cli.source.InProcessHttpClient;
import io.hpmon.model.Plan;
import io.hpmon.model.Scope;
import io.hpmon.model.money.Extension;
import io.hpmon.model.money.Purchase;
import io.hpmon.model.read.Lookup;
import io.hpmon.poll.read.LookupRunner;
import io.hpmon.rules.plan.Workloads;
import io.hpmon.support.Tasks;
import io.hpmon.support.Time;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import software.amazon.awssdk.services.sagemaker.SageMakerClient;

/** Looks up a plan's extension offers and workloads, with the user's own credentials. */
@Internal
public record PlanLookups(SageMakerClient client, Scope scope) implements AutoCloseable {
  /**
   * AWS limits how often offers can be searched for, so one command searches for only this many
   * plans.
   */
  private static final int MAX_SEARCHES = 8;

  public static PlanLookups live(AwsSession aws, Scope scope) {
    return new PlanLookups(aws.clients().sageMaker(scope.region(), null), scope);
  }

  static PlanLookups ofDemo(Instant now) {
    return new PlanLookups(
        InProcessHttpClient.sageMaker(() -> new DemoAccount(now).at(now)), DemoAccount.SCOPE);
  }

  public List<ExtensionOffers> offers(List<Plan> plans, Instant now) {
    var all = new ArrayList<ExtensionOffers>();
    for (Plan plan : plans) {
      String whyNotSearched =
          plan.lastBlock().filter(block -> plan.extensible(block, now)).isEmpty()
              ? "AWS takes extensions from 57 days until an hour before the end"
              : Purchase.of(plan).pending().isPresent()
                  ? "An extension awaits its payment"
                  : all.size() >= MAX_SEARCHES ? "Not searched for: see hpmon plan" : null;
      all.add(
          whyNotSearched != null
              ? new ExtensionOffers(plan, List.of(), whyNotSearched)
              : search(plan));
    }
    return all;
  }

  Lookup.Result<List<Workloads.Workload>> workloads(Plan plan) {
    return Workloads.on(plan, lookups());
  }

  @Override
  public void close() {
    client.close();
  }

  private ExtensionOffers search(Plan plan) {
    Lookup.Result<List<Extension>> result = lookups().ask(Lookup.offers(plan));
    List<Extension> found = requireNonNullElse(result.found(), List.of());
    return new ExtensionOffers(
        plan,
        found,
        result.fault() != null
            ? "Could not be looked up: " + result.fault().reason()
            : found.isEmpty() ? "AWS offers none at present" : null);
  }

  private LookupRunner lookups() {
    return new LookupRunner(
        unused -> new SdkSageMaker(client, scope, null), scope, Time.SYSTEM, Tasks.threaded());
  }
}
