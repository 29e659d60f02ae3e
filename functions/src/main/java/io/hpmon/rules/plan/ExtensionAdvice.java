package io.hpmon.rules.plan;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.cost.Charge;
import io.hpmon.cost.PlanCosts;
import io.hpmon.model.Block;
import io.hpmon.model.Fields;
import io.hpmon.model.Plan;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.model.alert.Detail;
import io.hpmon.model.money.Extension;
import io.hpmon.model.money.Purchase;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.model.read.Lookup;
import io.hpmon.review.Draft;
import io.hpmon.review.Review;
import io.hpmon.rules.reserved.Metering;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * What the decision to extend a block needs: its use, what runs on it, and what more would cost.
 *
 * @param extensible AWS would take an extension now
 */
record ExtensionAdvice(PlanBlock planBlock, Supplier<PlanCosts> costs, boolean extensible) {
  private static final int OFFERS_SHOWN = 6;

  static ExtensionAdvice of(Review review, PlanBlock planBlock) {
    return new ExtensionAdvice(
        planBlock,
        () -> Metering.recent(review, planBlock.plan()),
        !review.gone() && planBlock.plan().extensible(planBlock.block(), review.now()));
  }

  /** For a resolution, by which time these are out of date. */
  static Draft withdraw(Draft draft) {
    return draft
        .detail(Detail.EXTENSION_OFFERS, null)
        .detail("pendingExtension", null)
        .detail("workloads", null);
  }

  List<Runnable> lookups(Lookup.Source source) {
    var jobs = new ArrayList<>(Workloads.lookups(planBlock.plan(), source));
    if (extensible) {
      jobs.add(() -> pending(source));
      // AWS allows few searches, and takes no extension while another awaits its payment.
      if (Purchase.of(planBlock.plan()).pending().isEmpty()) {
        jobs.add(() -> source.ask(Lookup.offers(planBlock.plan())));
      }
    }
    return jobs;
  }

  void sayUse(Draft draft) {
    Workloads.say(draft, planBlock.plan());
    Instant from = draft.now().minus(UsageMeter.RECENT);
    PlanCosts recent = costs.get();
    Charge month = recent.over(from, draft.now());
    String period =
        recent.terms().start().filter(from::isBefore).isPresent()
            ? "since it began"
            : "over the last 30 days";
    month
        .usedPercent()
        .ifPresent(
            percent ->
                draft
                    .say(
                        "The plan was "
                            + percent
                            + "% in use "
                            + period
                            + (month.unknown() == 0
                                ? "."
                                : ", in the "
                                    + Math.max(1, month.known() * 100 / month.reserved())
                                    + "% of its hours that the monitor saw."))
                    .detail("usedPercent", percent));
  }

  /** {@code purpose} begins the step. */
  void offer(Draft draft, PlanFact fact, String purpose) {
    Plan plan = planBlock.plan();
    Extension pending =
        plan.extendBy(planBlock.block())
            .flatMap(unused -> pending(extensible ? draft.lookups() : Lookup.Source.NONE))
            .orElse(null);
    if (pending != null) {
      draft
          .say(
              "An extension to "
                  + draft.when(pending.end())
                  + " awaits its payment. Until that goes through, this end stands.")
          .detail("pendingExtension", new Fields().put("endTime", pending.end()).toMap());
      fact.forOwner(draft, "see under Billing that the payment goes through.");
      return;
    } else if (!extensible) {
      return;
    }
    String by = draft.when(plan.extendBy(planBlock.block()).orElseThrow());
    Lookup.Result<List<Extension>> search = draft.lookups().ask(Lookup.offers(plan));
    List<Extension> offers = search.found();
    list(draft, search);
    if (fact.ownedByAnotherAccount(draft)) {
      draft.step(purpose + "ask " + fact.owner() + " to extend it before " + by + ".");
    } else if (offers == null) {
      draft.step(
          purpose
              + "find an extension and buy it with extend-training-plan before "
              + by
              + ". Buying spends money and cannot be undone; this only searches:",
          SAGEMAKER,
          "search-training-plan-offerings",
          "--training-plan-arn",
          plan.arn());
    } else if (offers.isEmpty()) {
      draft.step(
          "AWS may offer an extension later, and takes one until " + by + ". This only searches:",
          SAGEMAKER,
          "search-training-plan-offerings",
          "--training-plan-arn",
          plan.arn());
      searchAnew(draft);
    } else {
      Extension first = offers.get(0);
      draft.step(
          purpose
              + "buy the "
              + Words.days(first.length())
              + (offers.size() > 1 ? ", or another offer by its id," : "")
              + " before "
              + by
              + ". This spends "
              + first.price().map(price -> Words.money(price, first.currency())).orElse("money")
              + " and cannot be undone:",
          SAGEMAKER,
          "extend-training-plan",
          "--training-plan-extension-offering-id",
          first.id());
    }
  }

  private static void list(Draft draft, Lookup.Result<List<Extension>> search) {
    List<Extension> offers = search.found();
    if (offers == null) {
      draft.quote(
          "Offers to extend it could not be looked up",
          search.fault() == null ? null : Text.clip(search.fault().reason(), 200));
      return;
    }
    draft
        .say(offers.isEmpty() ? "AWS offers no extension at present." : "AWS offers today:")
        .detail(Detail.EXTENSION_OFFERS, offers.stream().map(Extension::asOffer).toList());
    int shown = Math.min(offers.size(), OFFERS_SHOWN);
    // From the shortest to the longest, evenly.
    IntStream.range(0, shown)
        .mapToObj(index -> offers.get(index * (offers.size() - 1) / Math.max(1, shown - 1)))
        .forEach(
            offer ->
                draft.say(
                    "  " + offer.inWords() + (offers.size() > 1 ? " (" + offer.id() + ")" : "")));
    if (offers.size() > shown) {
      draft.say("  And " + (offers.size() - shown) + " more: see hpmon plan.");
    }
  }

  private void searchAnew(Draft draft) {
    var arguments = new ArrayList<String>();
    Block block = planBlock.block();
    new Fields()
        .put(
            block.ultraServerType() == null ? "--instance-type" : "--ultra-server-type",
            block.ultraServerType() == null ? block.instanceType() : block.ultraServerType())
        .put(
            block.ultraServerType() == null ? "--instance-count" : "--ultra-server-count",
            block.ultraServerType() == null ? block.instanceCount() : block.ultraServerCount())
        .put("--target-resources", planBlock.plan().targets().stream().findFirst().orElse(null))
        .put("--start-time-after", planBlock.reclaimTime())
        .put("--duration-hours", 7 * 24)
        .toMap()
        .forEach((flag, value) -> arguments.addAll(List.of(flag, value.toString())));
    draft.step(
        "Or search for a new plan, here of a week:",
        SAGEMAKER,
        "search-training-plan-offerings",
        arguments.toArray(String[]::new));
  }

  /** As AWS says now, or else as it last said. */
  private Optional<Extension> pending(Lookup.Source source) {
    return Purchase.of(
            PurchaseHistory.withHistory(
                planBlock.plan(), planBlock.plan(), source.ask(Lookup.history(planBlock.plan()))))
        .pending()
        .filter(one -> one.end().isAfter(planBlock.end()));
  }
}
