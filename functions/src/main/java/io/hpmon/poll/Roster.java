package io.hpmon.poll;

import io.hpmon.model.Scope;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Which scopes the stack is to watch: every account in every Region.
 *
 * @param organization the accounts are to be discovered, in addition to those named
 * @param partial a parameter that names scopes is invalid, so this roster may lack wanted scopes
 */
public record Roster(
    Scope home,
    Set<String> regions,
    Set<String> accounts,
    boolean organization,
    Set<String> excluded,
    boolean partial) {
  public Roster(
      Scope home,
      Set<String> regions,
      Set<String> accounts,
      boolean organization,
      Set<String> excluded) {
    this(home, regions, accounts, organization, excluded, false);
  }

  public boolean homeOnly() {
    return !organization && !partial && others(Set.of()).isEmpty();
  }

  /** Whether the configuration could include the scope, depending on what discovery finds. */
  public boolean admits(Scope scope) {
    String account = scope.account();
    boolean inRegion = scope.region().equals(home.region()) || regions.contains(scope.region());
    boolean inAccount =
        account.equals(home.account())
            || accounts.contains(account)
            || (organization && !excluded.contains(account));
    return partial || (inRegion && inAccount);
  }

  /** Every scope but the stack's own. */
  List<Scope> others(Set<String> discovered) {
    var allAccounts = new TreeSet<>(accounts);
    discovered.stream()
        .filter(account -> organization && !excluded.contains(account))
        .forEach(allAccounts::add);
    allAccounts.add(home.account());
    var allRegions = new TreeSet<>(regions);
    allRegions.add(home.region());
    return allAccounts.stream()
        .flatMap(account -> allRegions.stream().map(region -> new Scope(account, region)))
        .filter(scope -> !scope.equals(home))
        .toList();
  }
}
