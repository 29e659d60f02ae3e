package io.hpmon.rules.plan;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.Block;
import io.hpmon.model.Fields;
import io.hpmon.model.Plan;
import io.hpmon.model.money.Extension;
import io.hpmon.model.money.Purchase;
import io.hpmon.model.read.Lookup;
import io.hpmon.review.Draft;
import io.hpmon.review.Review;
import io.hpmon.rules.reserved.ExtensionOffers;
import io.hpmon.rules.reserved.OfferChoice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The text that helps people decide whether to extend a block: how much the plan is used, what runs
 * on it, and what an extension costs.
 *
 * @param extensible AWS would accept an extension now
 */
record ExtensionAdvice(Review review, PlanBlock planBlock, boolean extensible) {

  static ExtensionAdvice of(Review review, PlanBlock planBlock) {
    return new ExtensionAdvice(
        review,
        planBlock,
        !review.gone() && planBlock.plan().extensible(planBlock.block(), review.now()));
  }

  List<Runnable> lookups(Lookup.Source source) {
    Plan plan = planBlock.plan();
    var jobs = new ArrayList<>(Workloads.lookups(plan, source));
    if (extensible) {
      jobs.add(() -> pending(source));
      // AWS allows few searches, and accepts no extension while another awaits its payment.
      if (Purchase.of(plan).pending().isEmpty()) {
        jobs.add(() -> ExtensionOffers.search(plan, source));
      }
    }
    return jobs;
  }

  void sayUse(Draft draft) {
    Workloads.say(draft, planBlock.plan());
    new PastUse(review, planBlock.plan()).say(draft);
  }

  /** Adds the steps to extend. {@code purpose} begins a step, as in "To keep the instances, ". */
  void offer(Draft draft, PlanFact fact, String purpose) {
    Plan plan = planBlock.plan();
    Extension pending =
        plan.extendBy(planBlock.block())
            .flatMap(unused -> pending(extensible ? draft.lookups() : Lookup.Source.NONE))
            .orElse(null);
    if (pending != null) {
      ExtensionOffers.sayPending(draft, pending);
      fact.forOwner(draft, "check under Billing that the payment succeeds.");
      return;
    } else if (!extensible) {
      return;
    }
    String by = draft.when(plan.extendBy(planBlock.block()).orElseThrow());
    Lookup.Result<List<Extension>> search = ExtensionOffers.search(plan, draft.lookups());
    List<Extension> offers = search.found();
    ExtensionOffers.say(draft, plan.terms(), search);
    if (fact.ownedByAnotherAccount(draft)) {
      draft.step(purpose + "ask " + fact.owner() + " to extend the plan before " + by + ".");
    } else if (offers == null) {
      fact.searchExtensions(
          draft,
          purpose
              + "find an extension and buy it with extend-training-plan before "
              + by
              + ". Buying spends money and cannot be undone. This command only searches:");
    } else if (offers.isEmpty()) {
      fact.searchExtensions(
          draft,
          "AWS may offer an extension later. You can buy one until "
              + by
              + ". This command only searches:");
      searchNewPlan(draft);
    } else {
      OfferChoice choice = OfferChoice.among(search, plan, review.view());
      draft.step(
          purpose + choice.advice(by),
          SAGEMAKER,
          "extend-training-plan",
          "--training-plan-extension-offering-id",
          choice.offeringId());
    }
  }

  private void searchNewPlan(Draft draft) {
    var arguments = new ArrayList<String>();
    Block block = planBlock.block();
    boolean ultra = block.ultraServerType() != null;
    new Fields()
        .put("--instance-type", ultra ? null : block.instanceType())
        .put("--instance-count", ultra ? null : block.instanceCount())
        .put("--ultra-server-type", block.ultraServerType())
        .put("--ultra-server-count", ultra ? block.ultraServerCount() : null)
        .put("--target-resources", planBlock.plan().targets().stream().findFirst().orElse(null))
        .put("--start-time-after", planBlock.reclaimTime())
        .put("--duration-hours", 7 * 24)
        .toMap()
        .forEach((flag, value) -> arguments.addAll(List.of(flag, value.toString())));
    draft.step(
        "Or search for a new plan. This example searches for one week:",
        SAGEMAKER,
        "search-training-plan-offerings",
        arguments.toArray(String[]::new));
  }

  /** The extension that awaits payment. The stored history is used if the lookup fails. */
  private Optional<Extension> pending(Lookup.Source source) {
    Plan plan = planBlock.plan();
    return Purchase.of(PurchaseHistory.withHistory(plan, plan, source.ask(Lookup.history(plan))))
        .pending()
        .filter(extension -> extension.end().isAfter(planBlock.end()));
  }
}
