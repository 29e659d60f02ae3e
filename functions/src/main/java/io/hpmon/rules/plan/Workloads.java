package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Plan;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Words;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.reserved.Workload;
import io.hpmon.review.Draft;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The jobs, endpoints and apps that run on a plan. The plan does not list them, so they are looked
 * up.
 */
final class Workloads {

  /** The limit exists because each endpoint needs its own Describe call. */
  private static final int MAX_ENDPOINTS = 200;

  private Workloads() {}

  /** If only some lookups fail, the result has both the workloads that were found and a fault. */
  static Lookup.Result<List<Workload>> on(Plan plan, Lookup.Source source) {
    source.runInParallel(lookups(plan, source));
    var workloads = new ArrayList<Workload>();
    ReadFault firstFault = null;
    for (PlanTarget target : targets(plan).toList()) {
      Lookup.Result<List<String>> result = find(plan, target, source);
      for (String name : requireNonNullElse(result.found(), List.<String>of())) {
        workloads.add(new Workload(requireNonNull(target.workloadKind), name, null));
      }
      firstFault = firstFault == null ? result.fault() : firstFault;
    }
    return new Lookup.Result<>(workloads, firstFault);
  }

  static List<Runnable> lookups(Plan plan, Lookup.Source source) {
    return targets(plan).<Runnable>map(target -> () -> find(plan, target, source)).toList();
  }

  static void say(Draft draft, Plan plan) {
    targets(plan).forEach(target -> say(draft, target.users, find(plan, target, draft.lookups())));
    draft.detail(
        "workloads",
        requireNonNull(on(plan, draft.lookups()).found()).stream().map(Workload::details).toList());
  }

  private static void say(Draft draft, String users, Lookup.Result<List<String>> result) {
    List<String> names = requireNonNullElse(result.found(), List.of());
    if (!names.isEmpty()) {
      draft.say("These " + users + " run on the plan: " + Words.list(names) + ".");
    }
    if (result.fault() != null) {
      String which = names.isEmpty() ? users : "other " + users;
      draft.quote("Could not look up which " + which + " run on the plan", result.whyItFailed());
    } else if (result.found() != null && names.isEmpty()) {
      draft.say("No " + users + " of this account run on the plan now.");
    }
  }

  private static Stream<PlanTarget> targets(Plan plan) {
    return plan.targets().stream()
        .map(PlanTarget::of)
        .distinct()
        .filter(target -> target.workloadKind != null);
  }

  private static Lookup.Result<List<String>> find(
      Plan plan, PlanTarget target, Lookup.Source source) {
    return target == PlanTarget.ENDPOINTS
        ? endpoints(plan, source)
        : source.ask(target == PlanTarget.JOBS ? Lookup.jobs(plan) : Lookup.apps(plan));
  }

  private static Lookup.Result<List<String>> endpoints(Plan plan, Lookup.Source source) {
    Lookup.Result<List<String>> all = source.ask(Lookup.endpoints());
    if (all.found() == null) {
      return all;
    }
    List<String> asked = all.found().stream().limit(MAX_ENDPOINTS).toList();
    source.runInParallel(
        asked.stream()
            .<Runnable>map(name -> () -> source.ask(Lookup.plansOfEndpoint(name)))
            .toList());
    var names = new ArrayList<String>();
    ReadFault fault =
        asked.size() < all.found().size()
            ? new ReadFault("DescribeEndpoint", false, "there are over " + MAX_ENDPOINTS)
            : null;
    for (String name : asked) {
      Lookup.Result<List<String>> plans = source.ask(Lookup.plansOfEndpoint(name));
      if (plans.found() == null) {
        fault = plans.fault();
      } else if (plans.found().contains(plan.arn())) {
        names.add(name);
      }
    }
    return new Lookup.Result<>(names, fault);
  }
}
