package io.hpmon.cli.plan;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.cli.source.AwsSession;
import io.hpmon.cli.source.Connection;
import io.hpmon.cli.source.DemoAccount;
import io.hpmon.model.Plan;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.money.Extension;
import io.hpmon.model.money.Purchase;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.reserved.Workload;
import io.hpmon.poll.read.LookupRunner;
import io.hpmon.rules.Kinds;
import io.hpmon.rules.reserved.ExtensionOffers;
import io.hpmon.support.Tasks;
import io.hpmon.support.Time;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the extension offers and the workloads of reserved capacity, with the user's own
 * credentials.
 */
@Internal
public record PlanLookups(Connection connection, Scope scope) implements AutoCloseable {
  /** AWS limits the rate of searches for offers, so a command searches for only this many plans. */
  private static final int MAX_SEARCHES = 8;

  /** One of today's offers to extend a plan or a Capacity Block, or the reason why it has none. */
  public record Offer(Reserved plan, Optional<Extension> terms, @Nullable String whyNone) {}

  public static PlanLookups live(AwsSession aws, Scope scope) {
    return new PlanLookups(Connection.live(aws.clients(), scope), scope);
  }

  static PlanLookups ofDemo(Instant now) {
    return new PlanLookups(
        Connection.to(() -> new DemoAccount(now).at(now), DemoAccount.SCOPE), DemoAccount.SCOPE);
  }

  public static boolean extensible(Reserved plan, Instant now) {
    return plan.lastBlock().filter(block -> plan.extensible(block, now)).isPresent();
  }

  public List<Offer> offers(List<Reserved> plans, Instant now) {
    var offers = new ArrayList<Offer>();
    for (int index = 0; index < plans.size(); index++) {
      Reserved plan = plans.get(index);
      Purchase purchase = plan.bought();
      if (purchase == null || !extensible(plan, now)) {
        offers.add(
            none(
                plan,
                "You can buy an extension "
                    + (plan instanceof Plan ? "from 57 days " : "")
                    + "until an hour before the end"));
      } else if (!plan.canSearchOffersIn(scope)) {
        offers.add(none(plan, "Only its owner can extend it"));
      } else if (purchase.pending().isPresent()) {
        offers.add(none(plan, "An extension is waiting for payment"));
      } else if (index >= MAX_SEARCHES) {
        offers.add(none(plan, "Offers were not searched: see hpmon plan"));
      } else {
        offers.addAll(search(plan));
      }
    }
    return offers;
  }

  public Optional<Lookup.Result<List<Workload>>> workloads(Reserved plan) {
    return Kinds.workloads(plan, lookups());
  }

  @Override
  public void close() {
    connection.close();
  }

  private List<Offer> search(Reserved plan) {
    Lookup.Result<List<Extension>> result = ExtensionOffers.search(plan, lookups());
    List<Extension> found = requireNonNullElse(result.found(), List.of());
    if (!found.isEmpty()) {
      return Stream.concat(
              found.stream().map(terms -> new Offer(plan, Optional.of(terms), null)),
              Stream.ofNullable(result.fault())
                  .map(
                      fault ->
                          none(plan, "Other offers could not be looked up: " + fault.reason())))
          .toList();
    }
    ReadFault fault = result.fault();
    String why =
        fault == null ? "AWS offers no extension now" : "Could not be looked up: " + fault.reason();
    return List.of(none(plan, why));
  }

  private static Offer none(Reserved plan, String why) {
    return new Offer(plan, Optional.empty(), why);
  }

  private LookupRunner lookups() {
    return new LookupRunner(unused -> connection.client(), scope, Time.SYSTEM, Tasks.threaded());
  }
}
