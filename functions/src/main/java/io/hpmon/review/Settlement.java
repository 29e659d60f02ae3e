package io.hpmon.review;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.Severity;
import io.hpmon.model.alert.AlertIdentity;
import io.hpmon.model.condition.Stake;
import io.hpmon.model.condition.StakeHistory;
import io.hpmon.model.triage.Acknowledgement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One resource after its review. Comparing the conditions that hold with those that are open
 * decides which fire, get worse, resolve or are due a reminder.
 */
@Internal
public record Settlement(Review review, List<News> news) {
  public static Settlement of(Review review, Function<OpenCondition, Ending> endings) {
    var news = new ArrayList<News>();
    review.notices.stream().filter(notice -> notice.event() == null).forEach(news::add);

    var stillOpen = new TreeMap<String, OpenCondition>();
    for (var entry : review.memory().open().entrySet()) {
      String key = entry.getKey();
      OpenCondition open = entry.getValue();
      if (review.restarted.contains(key) || !review.holdsOrKeeps(key)) {
        Ending ending =
            endings.apply(open).withStatus(review.gone() ? null : review.resource().status());
        news.add(new News.Ends(AlertIdentity.of(open.finding()), ending, open));
      } else {
        stillOpen.put(key, acknowledgementChecked(review, review.kept.getOrDefault(key, open)));
      }
    }
    var continuing = new TreeMap<String, News>();
    review.trueNow.forEach(
        (key, fact) -> {
          News one = compare(review, fact, stillOpen.remove(key));
          if (one instanceof News.Fires) {
            news.add(one);
          } else {
            continuing.put(key, one);
          }
        });
    stillOpen.forEach((key, stored) -> continuing.put(key, continues(review, null, stored, false)));
    news.addAll(continuing.values());

    // Events go last, so that a storm of them cannot delay a condition.
    review.notices.stream().filter(notice -> notice.event() != null).forEach(news::add);
    return new Settlement(review, news);
  }

  private static News compare(Review review, Fact fact, @Nullable OpenCondition stored) {
    AlertIdentity identity = fact.identity(review.view().scope());
    if (stored == null) {
      return new News.Fires(identity, fact, null, false);
    }
    boolean changed = !stored.fingerprint().equals(fact.fingerprint());
    Stake stake = fact.stake();
    StakeHistory stakes = stored.stakes();
    if (stake == null || stakes == null) {
      return changed
          ? new News.Fires(identity, fact, stored, false)
          : continues(review, fact, stored, false);
    }
    Duration wait = fact.worseAfter(review.thresholds());
    Instant worseSince =
        wait != null && stake.worseThan(requireNonNull(stored.baseline()))
            ? requireNonNullElse(stakes.worseSince(), review.now())
            : null;
    boolean worse = wait != null && worseSince != null && review.hasLasted(worseSince, wait);
    if (changed || (worse && stake.worseThan(stakes.worst()))) {
      return new News.Fires(identity, fact, stored, worse);
    }
    var now = new StakeHistory(stake, stakes.worst(), worse ? null : worseSince);
    return continues(review, fact, stored.with(now), worse);
  }

  private static OpenCondition acknowledgementChecked(Review review, OpenCondition open) {
    Acknowledgement given = open.telling().acknowledgement();
    return given != null && review.endsAcknowledgements
        ? open.with(
            open.silenced(), open.telling().withAcknowledgement(given.endingAt(review.now())))
        : open;
  }

  private static News continues(
      Review review, @Nullable Fact fact, OpenCondition stored, boolean worse) {
    return new News.Continues(
        AlertIdentity.of(stored.finding()), fact, stored, reminderDue(review, stored), worse);
  }

  /** A countdown gets no reminders, because it has its stages. */
  private static boolean reminderDue(Review review, OpenCondition open) {
    return review.reminds
        && open.finding().severity() == Severity.CRITICAL
        && open.basis().progress() == null
        && review.hasLasted(open.sentAt(), review.thresholds().remindEvery());
  }
}
