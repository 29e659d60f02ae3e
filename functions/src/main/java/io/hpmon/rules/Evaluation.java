package io.hpmon.rules;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.Audience;
import io.hpmon.model.Beat;
import io.hpmon.model.Change;
import io.hpmon.model.Cluster;
import io.hpmon.model.Installation;
import io.hpmon.model.Lookup;
import io.hpmon.model.Reading;
import io.hpmon.model.Resource;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Silence;
import io.hpmon.model.Snapshot;
import io.hpmon.model.Thresholds;
import io.hpmon.model.Tracked;
import io.hpmon.model.Watch;
import io.hpmon.rules.cluster.Events;
import io.hpmon.rules.engine.Audiences;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.Ending;
import io.hpmon.rules.engine.Fact;
import io.hpmon.rules.engine.Inbox;
import io.hpmon.rules.engine.Judge;
import io.hpmon.rules.engine.Neighbours;
import io.hpmon.rules.engine.News;
import io.hpmon.rules.engine.Review;
import io.hpmon.rules.engine.ScopeView;
import io.hpmon.rules.engine.Settlement;
import io.hpmon.rules.engine.Update;
import io.hpmon.rules.engine.Verdict;
import io.hpmon.rules.engine.Wording;
import io.hpmon.support.Batches;
import io.hpmon.support.Caught;
import io.hpmon.triage.Triage;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns one read of a scope into what must be stored and sent: review, settle, triage, look up,
 * word. Each step is done for all resources before the next begins. It is pure, but for what it
 * asks of its {@link Neighbours} and its lookups.
 */
public final class Evaluation {
  /** How long a vanished resource is remembered once nothing refers to it. */
  private static final Duration REMEMBERED_FOR = Duration.ofDays(7);

  /** What a transaction holds with the three topics. */
  private static final int ALERTS_PER_CHANGE = 8;

  /**
   * {@code failures} has, by ARN, what the rules threw for a resource, which is then left as it
   * was.
   */
  @Internal
  public record Outcome(List<Update> updates, Map<String, RuntimeException> failures) {
    public void requireAllJudged() {
      if (!failures.isEmpty()) {
        var first = failures.entrySet().iterator().next();
        throw new IllegalStateException(
            "could not judge " + first.getKey() + ": " + first.getValue(), first.getValue());
      }
    }
  }

  private final ScopeState state;
  private final ScopeView view;
  private final List<Update> updates = new ArrayList<>();
  private final Map<String, RuntimeException> failures = new LinkedHashMap<>();

  private Evaluation(ScopeState state, ScopeView view) {
    this.state = state;
    this.view = view;
  }

  /**
   * One list of changes per resource that has any; each list must be stored in order. Triage is
   * off.
   */
  public static List<List<Change>> of(
      ScopeState state,
      Snapshot snapshot,
      List<Silence> silences,
      Thresholds thresholds,
      Instant now) {
    Outcome outcome =
        of(
            state,
            new ScopeView(
                state.scope(),
                snapshot,
                thresholds,
                Installation.NONE,
                Neighbours.NONE,
                Inbox.EMPTY,
                Lookup.Source.NONE,
                new Beat(state.head().polledAt(), now)),
            new Triage.Policy(silences, false));
    outcome.requireAllJudged();
    return outcome.updates().stream()
        .map(update -> update.changes(entries -> Batches.of(entries, ALERTS_PER_CHANGE)))
        .filter(changes -> !changes.isEmpty())
        .toList();
  }

  @Internal
  public static Outcome of(ScopeState state, ScopeView view, Triage.Policy policy) {
    var evaluation = new Evaluation(state, view);
    List<Review> reviews = evaluation.review();
    return evaluation.word(
        evaluation.each(
            reviews,
            Review::resource,
            review -> settle(Kinds.of(review.resource().kind()), review)),
        policy);
  }

  /** Ends every condition of a scope that has left the configuration. */
  @Internal
  public static Outcome unwatched(
      ScopeState state, Triage.Policy policy, ZoneId zone, Instant now) {
    var noRules =
        new Thresholds(List.of(), List.of(), Duration.ZERO, 0, Duration.ZERO, Duration.ZERO, zone);
    ScopeView view = ScopeView.stored(state, noRules, now);
    var settlements = new ArrayList<Settlement>();
    for (Tracked tracked : state.resources().values()) {
      var review = new Review(view, Reading.unread(tracked), tracked, false);
      review.keepMarks();
      settlements.add(Settlement.of(review, open -> Ending.unwatched(tracked.resource())));
    }
    return new Evaluation(state, view).word(settlements, policy);
  }

  /** Clusters are reviewed first, since a plan's rules ask which of its groups have an outage. */
  private List<Review> review() {
    var readings =
        new ArrayList<Reading>(List.of(new Reading.Seen(new Watch(state.scope()), true)));
    readings.addAll(view.snapshot().readings().values());
    Map<Boolean, List<Reading>> isCluster =
        readings.stream()
            .collect(Collectors.partitioningBy(reading -> reading.resource() instanceof Cluster));
    List<Review> clusters = review(requireNonNull(isCluster.get(true)), view);
    List<Review> others = review(requireNonNull(isCluster.get(false)), view.after(clusters));
    return Stream.concat(others.stream(), clusters.stream()).toList();
  }

  private List<Review> review(List<Reading> readings, ScopeView seen) {
    var reviews = new ArrayList<Review>();
    for (Reading reading : readings) {
      Resource resource = reading.resource();
      Tracked before = state.resources().get(resource.arn());
      boolean firstSight = before == null && !state.head().baselined().contains(resource.kind());
      var review = new Review(seen, reading, before, firstSight);
      if (before != null && forgettable(review, before)) {
        updates.add(Update.forgetting(before));
      } else {
        reviews.add(review);
      }
    }
    return each(
        reviews, Review::resource, review -> apply(Kinds.of(review.resource().kind()), review));
  }

  private Map<News, Verdict> triage(List<Settlement> settlements, Triage.Policy policy) {
    Map<News, Verdict> alone =
        Triage.of(state, view, settlements, policy, news -> Triage.Elsewhere.NOT_TOLD);
    if (!policy.on() || !view.neighbours().any()) {
      return alone;
    }
    // Only what this account would tell is offered to the others, so that a silence here hides
    // nothing there.
    var elsewhere = new IdentityHashMap<News, Triage.Elsewhere>();
    for (Settlement settlement : settlements) {
      for (News news : settlement.news()) {
        Verdict verdict = requireNonNull(alone.get(news));
        if (verdict.state() != null && verdict.handling().attention().told()) {
          each(
                  List.of(news),
                  unused -> settlement.review().resource(),
                  one -> elsewhere(settlement.review(), one))
              .forEach(found -> elsewhere.put(news, found));
        }
      }
    }
    return Triage.of(
        state,
        view,
        settlements,
        policy,
        news -> elsewhere.getOrDefault(news, Triage.Elsewhere.NOT_TOLD));
  }

  private Triage.Elsewhere elsewhere(Review review, News news) {
    Fact fact = news.fact();
    String sharedAs = fact == null ? null : fact.sharedAs();
    if (fact == null || sharedAs == null) {
      return Triage.Elsewhere.NOT_TOLD;
    }
    Audience audience =
        Draft.of(fact, view.scope(), view.now(), view.thresholds().zone())
            .audience()
            .plus(Audiences.everywhere(review, news.matter()));
    return view.neighbours()
        .toldElsewhere(sharedAs, news.matter(), !(news instanceof News.Notice), audience)
        .map(told -> told.covers(audience) ? Triage.Elsewhere.TOLD : Triage.Elsewhere.TOLD_TO_SOME)
        .orElse(Triage.Elsewhere.NOT_TOLD);
  }

  /** All at once, so that the wording finds its answers waiting. */
  private void lookUp(List<Settlement> settlements, Map<News, Verdict> verdicts) {
    view.lookups()
        .together(
            settlements.stream()
                .flatMap(settlement -> settlement.news().stream())
                .filter(news -> requireNonNull(verdicts.get(news)).state() != null)
                .flatMap(news -> Stream.ofNullable(news.fact()))
                .flatMap(fact -> fact.lookups(view.lookups()).stream())
                .toList());
  }

  private Outcome word(List<Settlement> settlements, Triage.Policy policy) {
    Map<News, Verdict> verdicts = triage(settlements, policy);
    lookUp(settlements, verdicts);
    var wording = new Wording(state.head(), view.now(), view.thresholds().zone());
    updates.addAll(
        each(
            settlements,
            one -> one.review().resource(),
            one -> wording.update(one, news -> requireNonNull(verdicts.get(news)))));
    return new Outcome(updates, failures);
  }

  /**
   * Takes a step for every resource. One for which it throws drops out, and costs the others
   * nothing.
   */
  private <I, O> List<O> each(List<I> inputs, Function<I, Resource> resource, Function<I, O> step) {
    var outputs = new ArrayList<O>();
    for (I input : inputs) {
      try {
        outputs.add(step.apply(input));
      } catch (RuntimeException e) {
        String arn = resource.apply(input).arn();
        Caught.log("judging " + arn, e);
        failures.put(arn, e);
      }
    }
    return outputs;
  }

  private static <R extends Resource> Review apply(Judge<R> judge, Review review) {
    judge.review(review, judge.type().cast(review.resource()));
    if (review.resource() instanceof Watch) {
      // An event may be about a cluster that no listing has shown, so the scope keeps them all.
      new Events(review).apply();
    }
    return review;
  }

  private static <R extends Resource> Settlement settle(Judge<R> judge, Review review) {
    return Settlement.of(
        review, open -> judge.ending(review, judge.type().cast(review.resource()), open));
  }

  private static boolean forgettable(Review review, Tracked before) {
    Instant goneAt = review.goneAt();
    return goneAt != null
        && review.now().isAfter(goneAt.plus(REMEMBERED_FOR))
        && before.memory().open().isEmpty()
        && !review.view().refersTo(before.resource().arn());
  }
}
