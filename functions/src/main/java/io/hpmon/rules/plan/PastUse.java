package io.hpmon.rules.plan;

import io.hpmon.cost.Charge;
import io.hpmon.cost.PlanCosts;
import io.hpmon.model.Plan;
import io.hpmon.model.Reading;
import io.hpmon.model.Usage;
import io.hpmon.model.Words;
import io.hpmon.model.gpu.GpuUse;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.review.Draft;
import io.hpmon.review.Review;
import io.hpmon.review.ScopeView;
import io.hpmon.rules.reserved.Metering;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * Says how a plan was used in the last 30 days: how much of it was attached, and how busy its GPUs
 * were.
 */
record PastUse(Review review, Plan plan) {
  void say(Draft draft) {
    PlanCosts recent = Metering.recent(review, plan);
    Charge month = recent.last30Days(draft.now());
    sayInstances(draft, recent, month);
    sayGpus(draft, month);
  }

  private void sayInstances(Draft draft, PlanCosts recent, Charge month) {
    Instant from = draft.now().minus(UsageMeter.RECENT);
    Number percent = month.usedPercent().orElse(null);
    if (percent == null) {
      return;
    }
    boolean young = recent.terms().start().filter(from::isBefore).isPresent();
    String period = young ? "since it began" : "over the last 30 days";
    if (month.unknown() != 0) {
      long seenPercent = Math.max(1, month.known() * 100 / month.reserved());
      period += ", counting only the " + seenPercent + "% of its hours that the monitor saw";
    }
    int inUseNow = plan.usage(draft.now()).map(Usage::inUse).orElse(0);
    int peak = Math.max(inUseNow, recent.mostInUse(from, draft.now()).orElse(0));
    // That a plan which was always full had all its instances in use is not worth saying.
    String most =
        month.idle() == 0 || peak == 0
            ? ""
            : " The highest use at one time was " + Words.count(peak, "instance") + ".";
    draft
        .say("The plan was " + percent + "% in use " + period + "." + most)
        .detail("usedPercent", percent)
        .detail("peakInstances", peak);
  }

  private void sayGpus(Draft draft, Charge month) {
    ScopeView view = review.view();
    GpuUse here =
        GpuUse.of(
            view.snapshot().readings().values().stream().map(Reading::resource),
            plan.arn(),
            draft.now());
    GpuUse use =
        view.otherAccounts().shares(plan.arn()).stream()
            .flatMap(share -> Stream.ofNullable(share.gpus()))
            .reduce(here, (some, more) -> some.plus(more, draft.now()));
    Number percent = use.percent().orElse(null);
    if (percent != null) {
      List<String> missing = use.unmeasured();
      long measured = use.measuredSeconds() * 100 / Math.max(1, month.reserved() - month.idle());
      // The last hour or two are never measured yet, which is not worth saying.
      String coverage =
          measured >= 90
              ? ""
              : ", counting only the "
                  + Math.max(1, measured)
                  + "% of their hours that were measured";
      draft
          .say(
              "The GPUs of its clusters were "
                  + percent
                  + "% busy on average"
                  + coverage
                  + "."
                  + (missing.isEmpty()
                      ? ""
                      : " There are no GPU metrics for " + Words.list(missing) + "."))
          .detail("gpuPercent", percent);
    }
    draft.quote("Could not look up GPU utilisation", use.failure());
  }
}
