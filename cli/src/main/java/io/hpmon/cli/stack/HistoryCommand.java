package io.hpmon.cli.stack;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.source.Problem;
import io.hpmon.cli.source.Times;
import io.hpmon.cli.view.HistoryViews;
import io.hpmon.delivery.EventFormat;
import io.hpmon.model.Alert;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.Transition;
import io.hpmon.model.Words;
import io.hpmon.poll.Store;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "history",
    description = "Show the changes and alerts that a deployed stack has recorded, oldest first.")
@Internal
public final class HistoryCommand extends StackCommand {
  private static final Duration DEFAULT_PERIOD = Duration.ofDays(7);

  /** How many changed values a transition shows, unless one resource was asked for. */
  private static final int CHANGES_SHOWN = 3;

  @Mixin private HistoryFilter filter = new HistoryFilter();

  @Option(
      names = "--scope",
      paramLabel = "WHERE",
      description = "Only this account, Region or account/region.")
  private @Nullable String scope;

  @Option(
      names = "--since",
      paramLabel = "WHEN",
      description = "A duration before now, such as 36h, or a time (default: 7d before --until).")
  private @Nullable String since;

  @Option(
      names = "--until",
      paramLabel = "WHEN",
      description = "Only entries before this time, written like --since (default: now).")
  private @Nullable String until;

  @Override
  int call(DeployedStack stack, Instant now) {
    filter.types.forEach(HistoryCommand::requireKnownType);
    Instant to = until == null ? null : Times.parseOption("--until", until, now);
    Instant from =
        since == null ? requireNonNullElse(to, now).minus(DEFAULT_PERIOD) : Times.since(since, now);
    if (to != null && !from.isBefore(to)) {
      throw new Problem("--since must come before --until");
    }
    List<Scope> scopes = scopes(stack);
    Store.History history = read(stack, scopes, from, to, now);
    if (history.transitions().isEmpty() && history.alerts().isEmpty()) {
      String message = nothingFound(stack, scopes, from, to);
      if (!root().json()) {
        terminal().lines(message);
        return 0;
      }
      terminal().note(message);
    }
    var views = new HistoryViews(stack.zone(), scopes.size() > 1);
    int changes = filter.resource == null ? CHANGES_SHOWN : Integer.MAX_VALUE;
    printResult(
        () -> json(history),
        () -> terminal().table(views.timeline(history.transitions(), history.alerts(), changes)));
    return 0;
  }

  private List<Scope> scopes(DeployedStack stack) {
    List<Scope> scopes =
        stack.store().scopes().stream()
            .map(ScopeHead::scope)
            .filter(polled -> scope == null || polled.goesBy(scope))
            .toList();
    if (scopes.isEmpty() && scope != null) {
      throw new Problem(
          "the stack has never polled "
              + scope
              + ": hpmon status lists the watched accounts and Regions");
    }
    return scopes;
  }

  private Store.History read(
      DeployedStack stack, List<Scope> scopes, Instant from, @Nullable Instant to, Instant now) {
    Store store = stack.store();
    List<Store.History> parts =
        stack.each(
            scopes,
            "history",
            terminal()::progress,
            polled -> filter.apply(store.history(polled, from, now), () -> store.load(polled)));
    return new Store.History(
        before(to, parts.stream().flatMap(part -> part.transitions().stream()), Transition::seenAt),
        before(to, parts.stream().flatMap(part -> part.alerts().stream()), Alert::time));
  }

  private static Map<String, Object> json(Store.History history) {
    var json = new LinkedHashMap<String, Object>();
    json.put("alerts", history.alerts().stream().map(EventFormat::event).toList());
    json.put("transitions", history.transitions().stream().map(HistoryViews::json).toList());
    return json;
  }

  private String nothingFound(
      DeployedStack stack, List<Scope> scopes, Instant from, @Nullable Instant to) {
    String where =
        scopes.size() > 1
            ? Words.count(scopes.size(), "account-Region pair")
            : scopes.stream().findFirst().orElse(stack.home()).id();
    return "Nothing is recorded"
        + filter.inWords()
        + " in "
        + where
        + " from "
        + from.truncatedTo(ChronoUnit.SECONDS)
        + " to "
        + (to == null ? "now" : to.truncatedTo(ChronoUnit.SECONDS))
        + ". To look further back, give an earlier --since: history is kept for "
        + Words.count(stack.settings().historyLifetime().toDays(), "day")
        + ".";
  }

  private static <T> List<T> before(
      @Nullable Instant end, Stream<T> all, Function<T, Instant> time) {
    return all.filter(item -> end == null || time.apply(item).isBefore(end))
        .sorted(Comparator.comparing(time))
        .toList();
  }
}
