package io.hpmon.rules.plan;

import static io.hpmon.model.read.AwsService.SAGEMAKER;

import io.hpmon.model.Audience;
import io.hpmon.model.Block;
import io.hpmon.model.Plan;
import io.hpmon.model.Scope;
import io.hpmon.model.Words;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.alert.Detail;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fact about one plan. */
interface PlanFact extends Fact {
  Plan plan();

  @Override
  default AlertSubject subject() {
    return AlertSubject.of(plan());
  }

  @Override
  default @Nullable String sharedAs() {
    return type() + " " + subject().arn() + subject().parts();
  }

  /** {@code title} follows the plan's name. */
  default Draft begin(Draft draft, String title) {
    return draft
        .title("Plan " + plan().name() + " " + title)
        .detail("plan", plan().name())
        .detail(Detail.PLAN_ARN, plan().arn())
        .detail(Detail.STATUS, plan().status());
  }

  /** Adds a step that describes the plan. A plan shared by another account is found only by ARN. */
  default Draft describe(Draft draft, String advice) {
    return draft.step(
        advice,
        SAGEMAKER,
        "describe-training-plan",
        "--training-plan-name",
        ownedByAnotherAccount(draft) ? plan().arn() : plan().name());
  }

  default void searchExtensions(Draft draft, String advice) {
    draft.step(
        advice, SAGEMAKER, "search-training-plan-offerings", "--training-plan-arn", plan().arn());
  }

  /** Whether another account shares the plan with this one, and so pays for it. */
  default boolean ownedByAnotherAccount(Draft draft) {
    return !draft.scope().owns(plan().arn());
  }

  default String owner() {
    return "the plan's owner, account " + Scope.ofArn(plan().arn()).orElseThrow().account() + ",";
  }

  /** Adds a step for the account that pays for the plan. {@code advice} begins with a verb. */
  default Draft forOwner(Draft draft, String advice) {
    return draft.step(
        ownedByAnotherAccount(draft)
            ? "Ask " + owner() + " to " + advice
            : Words.capitalized(advice));
  }

  default String ofHardware() {
    List<String> kinds = plan().blocks().stream().map(Words::hardware).distinct().toList();
    return kinds.isEmpty() ? "" : " of " + Words.list(kinds);
  }

  @Override
  default Audience audience() {
    return Audience.NONE.withAccelerators(plan().blocks().stream().map(Block::accelerator));
  }
}
