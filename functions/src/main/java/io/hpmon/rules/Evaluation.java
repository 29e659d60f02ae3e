package io.hpmon.rules;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.Change;
import io.hpmon.model.Cluster;
import io.hpmon.model.Reading;
import io.hpmon.model.Reserved;
import io.hpmon.model.Resource;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Silence;
import io.hpmon.model.Snapshot;
import io.hpmon.model.Thresholds;
import io.hpmon.model.Tracked;
import io.hpmon.model.Watch;
import io.hpmon.review.Ending;
import io.hpmon.review.KindRules;
import io.hpmon.review.OtherAccounts;
import io.hpmon.review.ResourceUpdate;
import io.hpmon.review.Review;
import io.hpmon.review.ScopeView;
import io.hpmon.review.Settlement;
import io.hpmon.rules.event.PendingEventRules;
import io.hpmon.rules.reserved.Metering;
import io.hpmon.support.Batches;
import io.hpmon.support.ErrorLog;
import io.hpmon.triage.Decision;
import io.hpmon.triage.Triage;
import io.hpmon.wording.Wording;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Turns one read of a scope into what must be stored and sent: review, settle, triage, look up,
 * word. Each step finishes for all resources before the next begins. This class writes nothing, and
 * reads only through {@link OtherAccounts} and lookups.
 */
public final class Evaluation {
  /** How long a vanished resource is remembered once nothing refers to it. */
  private static final Duration REMEMBERED_FOR = Duration.ofDays(7);

  /** The number of alerts that fit in one transaction when each goes to all three topics. */
  private static final int ALERTS_PER_CHANGE = 8;

  private final ScopeState state;
  private final ScopeView view;
  private final List<Review> reviews = new ArrayList<>();
  private final List<Settlement> settlements = new ArrayList<>();
  private final List<ResourceUpdate> updates = new ArrayList<>();

  /** The exception that a step threw, by resource ARN. That resource keeps its stored state. */
  private final Map<String, RuntimeException> failures = new LinkedHashMap<>();

  private Evaluation(ScopeState state, ScopeView view) {
    this.state = state;
    this.view = view;
  }

  /**
   * One list of changes per resource that has any; each list must be stored in order.
   *
   * @deprecated It leaves out triage, lookups, events and other accounts, so people are told of
   *     every alert at once.
   */
  @Deprecated
  public static List<List<Change>> of(
      ScopeState state,
      Snapshot snapshot,
      List<Silence> silences,
      Thresholds thresholds,
      Instant now) {
    ScopeView view = ScopeView.alone(state, snapshot, thresholds, now);
    Evaluation evaluation = of(state, view, new Triage.Policy(silences, false));
    evaluation.requireNoFailure();
    return evaluation.updates.stream()
        .map(update -> update.changes(entries -> Batches.of(entries, ALERTS_PER_CHANGE)))
        .filter(changes -> !changes.isEmpty())
        .toList();
  }

  @Internal
  public static Evaluation of(ScopeState state, ScopeView view, Triage.Policy policy) {
    var evaluation = new Evaluation(state, view);
    evaluation.reviewAll();
    evaluation.forEach(evaluation.reviews, review -> evaluation.settle(rulesOf(review), review));
    evaluation.triageAndWord(policy);
    return evaluation;
  }

  /** Ends every condition of a scope that has left the configuration. */
  @Internal
  public static Evaluation unwatched(
      ScopeState state, Triage.Policy policy, ZoneId zone, Instant now) {
    var noRules =
        new Thresholds(List.of(), List.of(), Duration.ZERO, 0, Duration.ZERO, Duration.ZERO, zone);
    var evaluation = new Evaluation(state, ScopeView.stored(state, noRules, now));
    for (Tracked tracked : state.resources().values()) {
      var review = new Review(evaluation.view, Reading.unread(tracked), tracked, false);
      review.keepMarks();
      evaluation.reviews.add(review);
      evaluation.settlements.add(
          Settlement.of(review, open -> Ending.unwatched(tracked.resource())));
    }
    evaluation.triageAndWord(policy);
    return evaluation;
  }

  @Internal
  public List<ResourceUpdate> updates() {
    return updates;
  }

  @Internal
  public void requireNoFailure() {
    if (!failures.isEmpty()) {
      var first = failures.entrySet().iterator().next();
      throw new IllegalStateException(
          "could not evaluate " + first.getKey() + ": " + first.getValue(), first.getValue());
    }
  }

  /** Clusters are reviewed first, since a plan's rules ask which of its groups have an outage. */
  private void reviewAll() {
    var readings =
        new ArrayList<Reading>(List.of(new Reading.Seen(new Watch(state.scope()), true)));
    readings.addAll(view.snapshot().readings().values());
    Predicate<Reading> isCluster = reading -> reading.resource() instanceof Cluster;
    List<Review> clusters = review(readings.stream().filter(isCluster).toList(), view);
    reviews.addAll(
        review(readings.stream().filter(isCluster.negate()).toList(), view.after(clusters)));
    reviews.addAll(clusters);
  }

  private List<Review> review(List<Reading> readings, ScopeView scopeView) {
    var started = new ArrayList<Review>();
    for (Reading reading : readings) {
      Resource resource = reading.resource();
      Tracked before = state.resources().get(resource.arn());
      boolean firstSight = before == null && !state.head().baselined().contains(resource.kind());
      var review = new Review(scopeView, reading, before, firstSight);
      if (before != null && canBeForgotten(review, before)) {
        updates.add(ResourceUpdate.forgetting(before));
      } else {
        started.add(review);
      }
    }
    forEach(started, review -> applyRules(rulesOf(review), review));
    return started.stream().filter(review -> !failed(review)).toList();
  }

  private static KindRules<?> rulesOf(Review review) {
    return Kinds.of(review.resource().kind());
  }

  private static <R extends Resource> void applyRules(KindRules<R> rules, Review review) {
    if (isTurnedOff(review)) {
      review.keepMarks();
      // Its state is about to be deleted, so the ledger gets its last hours.
      if (review.resource() instanceof Reserved reserved) {
        Metering.apply(review, reserved);
      }
      return;
    }
    rules.review(review, rules.type().cast(review.resource()));
    if (review.resource() instanceof Watch && !review.view().events().pending().isEmpty()) {
      // Events belong to the scope, because one may name a cluster that no listing has shown yet.
      new PendingEventRules(review).apply();
    }
  }

  private <R extends Resource> void settle(KindRules<R> rules, Review review) {
    settlements.add(
        Settlement.of(
            review,
            open ->
                isTurnedOff(review)
                    ? Ending.turnedOff(review.resource())
                    : rules.ending(review, rules.type().cast(review.resource()), open)));
  }

  private void triageAndWord(Triage.Policy policy) {
    var triage = new Triage(state, view, settlements, policy);
    var decisions = new LinkedHashMap<Review, List<Decision>>();
    for (Settlement settlement : settlements) {
      forEach(
          List.of(settlement.review()),
          review ->
              decisions.put(
                  review,
                  settlement.news().stream().map(news -> triage.decide(review, news)).toList()));
    }
    // The lookups run side by side here, so that the wording finds their answers ready.
    view.lookups()
        .runInParallel(
            decisions.values().stream()
                .flatMap(List::stream)
                .filter(decision -> decision.state() != null)
                .flatMap(decision -> Stream.ofNullable(decision.news().fact()))
                .flatMap(fact -> fact.lookups(view.lookups()).stream())
                .toList());
    var wording = new Wording(state.head(), view.now(), view.thresholds().zone());
    forEach(
        reviews,
        review ->
            requireNonNull(decisions.get(review))
                .forEach(decision -> wording.refresh(review, decision.news())));
    forEach(
        reviews,
        review -> updates.add(wording.update(review, requireNonNull(decisions.get(review)))));
  }

  /** A resource for which a step throws skips the later steps. The other resources go on. */
  private void forEach(List<Review> all, Consumer<Review> step) {
    for (Review review : all) {
      try {
        if (!failed(review)) {
          step.accept(review);
        }
      } catch (RuntimeException e) {
        ErrorLog.log("evaluating " + review.resource().arn(), e);
        failures.put(review.resource().arn(), e);
      }
    }
  }

  private static boolean isTurnedOff(Review review) {
    return review.thresholds().turnedOff().contains(review.resource().kind());
  }

  private boolean failed(Review review) {
    return failures.containsKey(review.resource().arn());
  }

  private static boolean canBeForgotten(Review review, Tracked before) {
    Instant goneAt = review.goneAt();
    return goneAt != null
        && (isTurnedOff(review) ? before.gone() : review.now().isAfter(goneAt.plus(REMEMBERED_FOR)))
        && before.memory().open().isEmpty()
        && !review.view().refersTo(before.resource().arn())
        && !hasHoursToKeep(before, review.now());
  }

  /**
   * A plan's meter may have hours that are on no page yet, and a cluster has its plans' GPU
   * figures.
   */
  private static boolean hasHoursToKeep(Tracked gone, Instant now) {
    return gone.countsGroups()
        || (gone.resource() instanceof Cluster cluster
            && cluster.gpus() != null
            && cluster.gpus().hasRecentDays(now));
  }
}
