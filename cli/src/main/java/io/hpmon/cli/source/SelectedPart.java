package io.hpmon.cli.source;

import io.hpmon.Internal;
import io.hpmon.cost.Ledger;
import io.hpmon.model.Cluster;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Watch;
import io.hpmon.model.Words;
import io.hpmon.model.money.PlanUser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What {@code --team} and {@code --cluster} have left of an observation.
 *
 * @param selection with the cluster's name, however the user named it
 * @param arns the resources that are left
 * @param allStates everything. A plan's successors, GPUs and cost depend on more than the part
 */
@Internal
public record SelectedPart(Selection selection, Set<String> arns, List<ScopeState> allStates) {
  /** Throws if the selection matches nothing, since an empty result would read as all clear. */
  static SelectedPart of(Selection wanted, List<ScopeState> states) {
    Set<String> arns =
        states.stream().flatMap(state -> wanted.arnsIn(state).stream()).collect(Collectors.toSet());
    if (arns.isEmpty()) {
      throw new Problem("nothing is known" + wanted.inWords() + namesThereAre(wanted, states));
    }
    return new SelectedPart(wanted.byNameAmong(states), arns, states);
  }

  /**
   * A scope that has anything selected keeps the monitor's own conditions, such as that it is
   * blind. So does the first scope, which is the stack's own, because a route that fails concerns
   * everyone.
   */
  List<ScopeState> states() {
    var states = new ArrayList<ScopeState>();
    for (ScopeState state : allStates) {
      var kept = new LinkedHashMap<>(state.resources());
      kept.values()
          .removeIf(
              tracked ->
                  !(tracked.resource() instanceof Watch
                      || arns.contains(tracked.resource().arn())));
      var part = new ScopeState(state.head(), kept);
      if (!Collections.disjoint(arns, kept.keySet())
          || (state.scope().equals(allStates.get(0).scope()) && !part.openConditions().isEmpty())) {
        states.add(part);
      }
    }
    return states;
  }

  /** The selected plans, and those that the team or the cluster has used in the past. */
  Ledger of(Ledger ledger) {
    return new Ledger(
        ledger.plans().stream()
            .filter(
                plan ->
                    arns.contains(plan.terms().arn())
                        || plan.counts().stream()
                            .anyMatch(
                                count ->
                                    count.users().values().stream()
                                        .anyMatch(user -> includes(count.scope(), user))))
            .toList());
  }

  public boolean includes(Scope scope, PlanUser user) {
    return selection.covers(scope)
        && (selection.team() == null || selection.team().equals(user.team()))
        && (selection.cluster() == null || selection.cluster().equals(user.cluster()));
  }

  private static String namesThereAre(Selection wanted, List<ScopeState> states) {
    return (wanted.team() == null
            ? ""
            : listed(
                "teams with a quota", states.stream().flatMap(state -> state.teams().stream())))
        + (wanted.cluster() == null
            ? ""
            : listed(
                "clusters",
                states.stream()
                    .flatMap(state -> state.live(Cluster.class).stream())
                    .map(Cluster::name)));
  }

  private static String listed(String what, Stream<String> names) {
    String list = Words.list(names.distinct().sorted().toList());
    return list.isEmpty() ? ". There are no " + what : ". The " + what + " are " + list;
  }
}
