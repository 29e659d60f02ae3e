package io.hpmon.rules.readiness;

import static io.hpmon.model.read.AwsService.EC2;
import static io.hpmon.model.read.AwsService.SERVICE_QUOTAS;

import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Block;
import io.hpmon.model.Plan;
import io.hpmon.model.Words;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.alert.Detail;
import io.hpmon.model.condition.ConditionFacts;
import io.hpmon.model.readiness.Readiness;
import io.hpmon.model.readiness.ReadinessCheck;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Something will keep nodes from launching when a plan's next block starts.
 *
 * @param problemIds those of now, and of the condition's earlier firings
 * @param knownIds those of its earlier firings; null if it begins now
 */
record PlanNotReady(
    Plan plan,
    NextStart next,
    Readiness readiness,
    String fingerprint,
    List<String> problemIds,
    @Nullable List<String> knownIds)
    implements Fact {
  @Override
  public AlertType type() {
    return AlertType.PLAN_NOT_READY;
  }

  @Override
  public AlertSubject subject() {
    return AlertSubject.of(plan);
  }

  /** Each account has its own groups and quotas to mend. */
  @Override
  public boolean concernsOtherAccounts() {
    return false;
  }

  @Override
  public Audience audience() {
    return Audience.NONE.withAccelerators(next.starting().stream().map(Block::accelerator));
  }

  @Override
  public ConditionFacts conditionFacts() {
    return ConditionFacts.ofProblems(problemIds);
  }

  @Override
  public boolean saysWhyItFiresAgain() {
    return true;
  }

  @Override
  public void writeText(Draft draft) {
    List<ReadinessCheck> problems = readiness.problems();
    boolean onlyARisk =
        problems.stream().allMatch(problem -> problem.check() == ReadinessCheck.Name.ADDRESSES);
    String causes = Words.list(problems.stream().map(PlanNotReady::cause).distinct().toList());
    String hardware = Words.list(next.starting().stream().map(Words::hardware).toList());
    draft
        .title(
            "Plan "
                + plan.name()
                + (onlyARisk ? " may not be" : " is not")
                + " ready for "
                + Words.utc(next.time())
                + ": "
                + causes)
        .say(
            hardware
                + " start at "
                + draft.when(next.time())
                + ", and are paid for from that time, whether nodes launch or not.")
        .detail("plan", plan.name())
        .detail(Detail.PLAN_ARN, plan.arn())
        .detail(Detail.STATUS, plan.status())
        .detail("startTime", next.time())
        .detail("problems", problems.stream().map(ReadinessCheck::details).toList());
    problems.forEach(problem -> draft.say(problem.inWords()));
    sayUnknown(draft);
    problems.forEach(problem -> addRemedy(draft, problem));
  }

  @Override
  public void writeTextForThisAlert(Draft draft) {
    if (knownIds == null) {
      return;
    }
    List<String> added =
        readiness.problems().stream()
            .filter(problem -> !knownIds.contains(problem.id()))
            .map(
                problem ->
                    cause(problem)
                        + (problem.instanceGroup() == null
                            ? ""
                            : " in group " + problem.instanceGroup()))
            .toList();
    if (!added.isEmpty()) {
      draft.say("New since the last alert: " + Words.list(added) + ".");
    } else if (!draft.now().isBefore(next.time().minus(ReadinessChecks.LAST_WARNING))) {
      draft.say("The start is now within 24 hours.");
    }
  }

  /** Leaves out the checks that only wait for a group, or for its zone. */
  private void sayUnknown(Draft draft) {
    readiness.checks().stream()
        .filter(
            check ->
                check.result() == ReadinessCheck.Result.UNKNOWN
                    && check.check() != ReadinessCheck.Name.ADDRESSES
                    && !check.wanted().isEmpty())
        .map(
            check ->
                "The check '"
                    + check.check().label()
                    + "' could not run: "
                    + check.unknownBecause())
        .distinct()
        .forEach(draft::say);
  }

  private static String cause(ReadinessCheck problem) {
    return switch (problem.check()) {
      case ZONE -> "wrong zone";
      case INSTANCE_TYPE -> "wrong instance type";
      case QUOTA -> "quota too low";
      case ADDRESSES -> "few free addresses";
    };
  }

  private void addRemedy(Draft draft, ReadinessCheck problem) {
    String replace = "Replace group " + problem.instanceGroup() + " with a new group on this plan";
    switch (problem.check()) {
      case ZONE ->
          findSubnet(
              draft,
              replace
                  + ", with a subnet in "
                  + problem.wanted()
                  + " in its OverrideVpcConfig. A group's subnets cannot be changed. From this"
                  + " list, choose a subnet in the cluster's VPC:");
      case INSTANCE_TYPE ->
          draft.step(replace + " that has the type " + problem.wanted() + ", with update-cluster.");
      case QUOTA -> requestQuota(draft, problem);
      case ADDRESSES ->
          findSubnet(
              draft,
              "Free up addresses in the subnets of group "
                  + problem.instanceGroup()
                  + ", or replace it with a new group that has a larger subnet. To find a subnet:");
    }
  }

  private void findSubnet(Draft draft, String advice) {
    boolean byId = next.starting().stream().allMatch(block -> block.zoneId() != null);
    String zones =
        next.starting().stream()
            .map(block -> byId ? block.zoneId() : block.availabilityZone())
            .filter(Objects::nonNull)
            .distinct()
            .collect(Collectors.joining(","));
    draft.step(
        advice,
        EC2,
        "describe-subnets",
        "--filters",
        "Name=availability-zone" + (byId ? "-id" : "") + ",Values=" + zones);
  }

  private void requestQuota(Draft draft, ReadinessCheck problem) {
    String advice =
        "Ask for a quota of " + problem.needed() + " now, because AWS can take days to grant it";
    Readiness.QuotaSearch search = readiness.quotaSearches().get(problem.wanted());
    String code = search == null ? null : search.code();
    if (code == null) {
      draft.step(advice + ". It is in the Service Quotas console, under Amazon SageMaker.");
    } else {
      draft.step(
          advice + ":",
          SERVICE_QUOTAS,
          "request-service-quota-increase",
          "--service-code",
          "sagemaker",
          "--quota-code",
          code,
          "--desired-value",
          String.valueOf(problem.needed()));
    }
  }
}
