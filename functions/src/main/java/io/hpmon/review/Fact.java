package io.hpmon.review;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.Thresholds;
import io.hpmon.model.alert.AlertIdentity;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.model.condition.Stake;
import io.hpmon.model.read.Lookup;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Something that a rule found, as typed values. It gets its words only if it is sent. */
@Internal
public interface Fact {
  AlertType type();

  AlertSubject subject();

  default Severity severity() {
    return type().highest();
  }

  /** Its severity when it is told as the first of these occasions, and so speaks for others. */
  default Severity severityAsFirstOf(List<String> occasions) {
    return severity();
  }

  /**
   * Whom it concerns, by its own values. {@link Audiences} adds those that the rest of the scope
   * shows.
   */
  default Audience audience() {
    return Audience.NONE;
  }

  /** What a condition puts at stake now. Null if it is of a type that cannot get worse. */
  default @Nullable Stake stake() {
    return null;
  }

  /** How long its stake must be worse before it fires again. Null if it is not to fire for that. */
  default @Nullable Duration worseAfter(Thresholds thresholds) {
    return null;
  }

  /** Conditions that return the same value share one incident at a pager. */
  default @Nullable String pagerGroup() {
    return null;
  }

  /** A condition fires again when this changes. */
  default String fingerprint() {
    return "";
  }

  /** What later polls need to know of a condition. */
  default ConditionFacts conditionFacts() {
    return ConditionFacts.NONE;
  }

  default Set<TriageHint> hints() {
    return Set.of();
  }

  /** What it may be the first of, within a time, and then worth telling even if it is routine. */
  default List<Occasion> occasions() {
    return List.of();
  }

  record Occasion(String name, Duration within) {}

  /**
   * For what every account that sees a plan would say: the same text in each. Null for the rest.
   */
  default @Nullable String sharedAs() {
    return null;
  }

  /** The node that it is about, by which a silence may name it. */
  default @Nullable String instanceId() {
    return null;
  }

  /** Jobs that make the lookups which its wording will ask for. */
  default List<Runnable> lookups(Lookup.Source source) {
    return List.of();
  }

  /**
   * A condition's numbers are compared at every poll, so no title or detail may follow the clock,
   * except a countdown's.
   */
  void writeText(Draft draft);

  /** Adds what belongs in a condition's alert but is not stored, since it is true only now. */
  default void writeTextForThisAlert(Draft draft) {}

  default AlertIdentity identity(Scope scope) {
    return subject().identity(type(), severity(), scope);
  }
}
