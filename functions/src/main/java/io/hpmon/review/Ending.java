package io.hpmon.review;

import io.hpmon.Internal;
import io.hpmon.model.Resource;
import io.hpmon.model.Words;
import io.hpmon.model.alert.ConditionOutcome;
import io.hpmon.model.alert.Detail;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a condition ended.
 *
 * @param wording sets the title of the resolution, and updates the details that were last sent
 */
@Internal
public record Ending(ConditionOutcome outcome, Consumer<Draft> wording) {
  /** {@code title} is put after the kind and name, as in "Plan llm" + "is gone". */
  public static Ending of(ConditionOutcome outcome, Resource resource, String title) {
    return new Ending(outcome, draft -> draft.title(Words.named(resource) + " " + title));
  }

  public static Ending gone(Resource resource) {
    return of(ConditionOutcome.GONE, resource, "is gone");
  }

  public static Ending recovered(Resource resource) {
    return of(ConditionOutcome.RECOVERED, resource, "has recovered and is " + resource.status());
  }

  public static Ending unwatched(Resource resource) {
    return of(ConditionOutcome.UNWATCHED, resource, "is no longer watched")
        .and(
            draft ->
                draft.say(
                    draft.scope().id()
                        + " was removed from the monitor's settings or from the organization. The"
                        + " problem may still exist."));
  }

  public static Ending turnedOff(Resource resource) {
    return of(ConditionOutcome.UNWATCHED, resource, "is no longer watched")
        .and(
            draft ->
                draft.say(
                    "The monitor no longer reads "
                        + resource.kind().noun()
                        + "s. The problem may still exist."));
  }

  /** First replaces the {@code status} that was last sent, if any, with the resource's latest. */
  Ending withStatus(@Nullable String status) {
    return new Ending(outcome, draft -> wording.accept(draft.replaceDetail(Detail.STATUS, status)));
  }

  public Ending and(Consumer<Draft> more) {
    return new Ending(outcome, wording.andThen(more));
  }
}
