package io.hpmon.cli.source;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.aws.SdkSageMaker;
import io.hpmon.model.Extension;
import io.hpmon.model.Lookup;
import io.hpmon.model.Plan;
import io.hpmon.model.Purchase;
import io.hpmon.model.Scope;
import io.hpmon.poll.read.Lookups;
import io.hpmon.rules.plan.Workloads;
import io.hpmon.support.Tasks;
import io.hpmon.support.Time;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import software.amazon.awssdk.services.sagemaker.SageMakerClient;

/** Lookups that a command makes for itself, with the user's own credentials. */
@Internal
public record Inquiry(SageMakerClient client, Scope scope) implements AutoCloseable {
  /** AWS allows few searches. */
  private static final int MOST = 8;

  public static Inquiry live(AwsSession aws, Scope scope) {
    return new Inquiry(aws.clients().sageMaker(scope.region(), null), scope);
  }

  public static Inquiry ofDemo(Instant now) {
    return new Inquiry(
        EmbeddedMonitor.inProcess(() -> new DemoAccount(now).at(now)), DemoAccount.SCOPE);
  }

  public List<Offers> offers(List<Plan> plans, Instant now) {
    var all = new ArrayList<Offers>();
    for (Plan plan : plans) {
      String whyNot =
          plan.lastBlock().filter(block -> plan.extensible(block, now)).isEmpty()
              ? "AWS takes extensions from 57 days until an hour before the end"
              : Purchase.of(plan).pending().isPresent()
                  ? "An extension awaits its payment"
                  : all.size() >= MOST ? "Not searched for: see hpmon plan" : null;
      all.add(whyNot != null ? new Offers(plan, List.of(), whyNot) : search(plan));
    }
    return all;
  }

  public Lookup.Result<List<Workloads.Workload>> workloads(Plan plan) {
    return Workloads.on(plan, lookups());
  }

  @Override
  public void close() {
    client.close();
  }

  private Offers search(Plan plan) {
    Lookup.Result<List<Extension>> result = lookups().ask(Lookup.offers(plan));
    List<Extension> found = requireNonNullElse(result.found(), List.of());
    return new Offers(
        plan,
        found,
        result.fault() != null
            ? "Could not be looked up: " + result.fault().reason()
            : found.isEmpty() ? "AWS offers none at present" : null);
  }

  private Lookups lookups() {
    return new Lookups(
        unused -> new SdkSageMaker(client, scope, null), scope, Time.SYSTEM, Tasks.threaded());
  }
}
