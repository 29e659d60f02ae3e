package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Fields;
import io.hpmon.model.Plan;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.model.read.Lookup;
import io.hpmon.review.Draft;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The jobs, endpoints and apps that run on a plan, which only lookups tell. */
@Internal
public final class Workloads {
  public record Workload(String kind, String name) {}

  /** Each endpoint takes a call of its own. */
  private static final int MOST_ENDPOINTS = 200;

  private static final Map<PlanTarget, String> KINDS =
      Map.of(
          PlanTarget.JOBS,
          "training-job",
          PlanTarget.ENDPOINTS,
          "endpoint",
          PlanTarget.STUDIO,
          "studio-app");

  private Workloads() {}

  /** It may have both some and a fault. */
  public static Lookup.Result<List<Workload>> on(Plan plan, Lookup.Source source) {
    source.runInParallel(lookups(plan, source));
    return new Lookup.Result<>(
        uses(plan)
            .flatMap(
                target ->
                    requireNonNullElse(find(plan, target, source).found(), List.<String>of())
                        .stream()
                        .map(name -> new Workload(requireNonNull(KINDS.get(target)), name)))
            .toList(),
        uses(plan)
            .flatMap(target -> Stream.ofNullable(find(plan, target, source).fault()))
            .findFirst()
            .orElse(null));
  }

  static List<Runnable> lookups(Plan plan, Lookup.Source source) {
    return uses(plan).<Runnable>map(target -> () -> find(plan, target, source)).toList();
  }

  static void say(Draft draft, Plan plan) {
    uses(plan).forEach(target -> say(draft, target.users(), find(plan, target, draft.lookups())));
    draft.detail(
        "workloads",
        requireNonNull(on(plan, draft.lookups()).found()).stream()
            .map(one -> new Fields().put("kind", one.kind()).put("name", one.name()).toMap())
            .toList());
  }

  private static void say(Draft draft, String users, Lookup.Result<List<String>> result) {
    List<String> names = requireNonNullElse(result.found(), List.of());
    if (!names.isEmpty()) {
      draft.say("These " + users + " run on it: " + Words.list(names) + ".");
    }
    if (result.fault() != null) {
      draft.quote(
          "Which "
              + (names.isEmpty() ? "" : "other ")
              + users
              + " run on it could not be looked up",
          Text.clip(result.fault().reason(), 200));
    } else if (result.found() != null && names.isEmpty()) {
      draft.say("No " + users + " of this account run on it now.");
    }
  }

  private static Stream<PlanTarget> uses(Plan plan) {
    return plan.targets().stream().map(PlanTarget::of).distinct().filter(KINDS::containsKey);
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
    List<String> asked = all.found().stream().limit(MOST_ENDPOINTS).toList();
    source.runInParallel(
        asked.stream()
            .<Runnable>map(name -> () -> source.ask(Lookup.plansOfEndpoint(name)))
            .toList());
    var names = new ArrayList<String>();
    ReadFault fault =
        asked.size() < all.found().size()
            ? new ReadFault("DescribeEndpoint", false, "there are over " + MOST_ENDPOINTS)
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
