package io.hpmon.poll.fleet;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Change;
import io.hpmon.model.Cluster;
import io.hpmon.model.Memory;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Text;
import io.hpmon.model.Thresholds;
import io.hpmon.model.Tracked;
import io.hpmon.model.Watch;
import io.hpmon.model.gpu.GpuUse;
import io.hpmon.model.money.UsageMeter;
import io.hpmon.model.reserved.PlanShare;
import io.hpmon.model.reserved.ReservedTimes;
import io.hpmon.poll.commit.Committer;
import io.hpmon.review.ScopeView;
import io.hpmon.support.Batches;
import io.hpmon.support.Json;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores a {@link PlanShare} for each plan that a scope sees or uses. They follow from the scope's
 * stored state, so the next poll writes whatever a crash left out. A share is written when it
 * changes, and once a day.
 */
@Internal
public final class PlanSharePublisher {
  /** A transaction, less the room for the scope's head and state. */
  private static final Batches.Size LIMIT = new Batches.Size(90, 3_000_000);

  private PlanSharePublisher() {}

  public static Committer.Result publish(Committer committer, Thresholds thresholds) {
    ScopeState state = committer.state();
    ScopeView view =
        ScopeView.stored(
            state, thresholds, requireNonNullElse(state.head().polledAt(), Instant.EPOCH));
    var arns = new TreeSet<>(published(state).keySet());
    view.live(Reserved.class).map(Reserved::arn).forEach(arns::add);
    view.live(Cluster.class)
        .flatMap(cluster -> cluster.groups().stream())
        .flatMap(group -> Stream.ofNullable(group.planArn()))
        .forEach(arns::add);
    return store(
        committer, arns.stream().map(arn -> share(state, view, arn)).toList(), head -> head);
  }

  /** For a scope that is being retired. */
  static Committer.Result withdrawAll(Committer committer) {
    Scope scope = committer.state().scope();
    return store(
        committer,
        published(committer.state()).keySet().stream()
            .map(arn -> PlanShare.withdrawal(scope, arn))
            .toList(),
        ScopeHead::beingRetired);
  }

  private static PlanShare share(ScopeState state, ScopeView view, String arn) {
    Tracked tracked = state.resources().get(arn);
    ReservedTimes times =
        tracked != null
                && !tracked.gone()
                && tracked.unreadSince() == null
                && tracked.resource() instanceof Reserved reserved
                && reserved.hasTimeLeft(view.now())
            ? reserved.times()
            : null;
    UsageMeter meter = tracked == null ? null : tracked.memory().meter();
    GpuUse gpus = GpuUse.of(List.of(state), arn, view.now());
    return new PlanShare(
        state.scope(),
        arn,
        times,
        view.clustersOn(arn),
        gpus.equals(GpuUse.UNKNOWN) ? null : gpus,
        (meter != null && meter.hasUnavailableTime()) ? true : null);
  }

  private static Committer.Result store(
      Committer committer, List<PlanShare> shares, UnaryOperator<ScopeHead> head) {
    Map<String, String> published = published(committer.state());
    List<PlanShare> changed =
        shares.stream()
            .filter(
                share ->
                    !Objects.equals(hash(share, committer.state()), published.get(share.arn())))
            .toList();
    for (List<PlanShare> batch :
        Batches.of(changed, share -> new Batches.Size(1, Text.bytes(Json.write(share))), LIMIT)) {
      Committer.Result result = committer.commit(change(committer.state(), batch), head);
      if (result != Committer.Result.STORED) {
        return result;
      }
    }
    return Committer.Result.STORED;
  }

  private static Change change(ScopeState state, List<PlanShare> shares) {
    Tracked watch = watch(state);
    Memory memory = watch.memory();
    var marks = new TreeMap<>(memory.marks());
    shares.forEach(
        share -> marks.compute(PlanShare.MARK + share.arn(), (mark, old) -> hash(share, state)));
    var marked =
        new Memory(
            memory.open(),
            marks,
            memory.timers(),
            memory.settled(),
            memory.ended(),
            memory.notes(),
            memory.meter());
    return new Change(
        state.scope().id(),
        watch.version(),
        new Tracked(watch.resource(), null, marked, watch.version() + 1),
        null,
        List.of(),
        List.of(),
        null,
        List.of(),
        List.of(),
        shares);
  }

  /** By ARN, the hash of each share that is stored. */
  static Map<String, String> published(ScopeState state) {
    return watch(state).memory().marks().entrySet().stream()
        .filter(mark -> mark.getKey().startsWith(PlanShare.MARK))
        .collect(
            Collectors.toMap(
                mark -> mark.getKey().substring(PlanShare.MARK.length()), Map.Entry::getValue));
  }

  private static Tracked watch(ScopeState state) {
    return state
        .resources()
        .getOrDefault(
            state.scope().id(), new Tracked(new Watch(state.scope()), null, Memory.EMPTY, 0));
  }

  /** The day is part of it, so that a share that was damaged or deleted is back within a day. */
  private static @Nullable String hash(PlanShare share, ScopeState state) {
    Instant day =
        requireNonNullElse(state.head().polledAt(), Instant.EPOCH).truncatedTo(ChronoUnit.DAYS);
    return share.withdrawn() ? null : Text.hash(day + Json.write(share));
  }
}
