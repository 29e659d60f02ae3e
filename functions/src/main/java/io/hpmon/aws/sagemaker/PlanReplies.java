package io.hpmon.aws.sagemaker;

import static io.hpmon.aws.sagemaker.ReplyValues.name;
import static io.hpmon.aws.sagemaker.ReplyValues.text;
import static io.hpmon.aws.sagemaker.ReplyValues.time;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Block;
import io.hpmon.model.Plan;
import io.hpmon.model.Resource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import software.amazon.awssdk.services.sagemaker.model.DescribeTrainingPlanResponse;
import software.amazon.awssdk.services.sagemaker.model.ReservedCapacitySummary;
import software.amazon.awssdk.services.sagemaker.model.TrainingPlanSummary;

/** SageMaker's replies about training plans, as the model's records. */
@Internal
public final class PlanReplies {
  private PlanReplies() {}

  public static Plan plan(TrainingPlanSummary one) {
    String arn = one.trainingPlanArn();
    return new Plan(
        arn,
        name(one.trainingPlanName(), arn),
        text(one.statusAsString()),
        text(one.statusMessage()),
        time(one.startTime()),
        time(one.endTime()),
        text(one.upfrontFee()),
        text(one.currencyCode()),
        one.inUseInstanceCount(),
        targets(one.targetResourcesAsStrings()),
        blocks(one.reservedCapacitySummaries()),
        null,
        one.totalInstanceCount(),
        null,
        null);
  }

  public static Plan plan(Resource known, DescribeTrainingPlanResponse one) {
    return new Plan(
        known.arn(),
        known.name(),
        text(one.statusAsString()),
        text(one.statusMessage()),
        time(one.startTime()),
        time(one.endTime()),
        text(one.upfrontFee()),
        text(one.currencyCode()),
        one.inUseInstanceCount(),
        targets(one.targetResourcesAsStrings()),
        blocks(one.reservedCapacitySummaries()),
        new Plan.Health(
            requireNonNullElse(one.unhealthyInstanceCount(), 0), one.availableSpareInstanceCount()),
        one.totalInstanceCount(),
        null,
        null);
  }

  private static List<String> targets(List<String> targets) {
    return targets.stream().filter(Objects::nonNull).toList();
  }

  private static List<Block> blocks(List<ReservedCapacitySummary> summaries) {
    return summaries.stream().filter(Objects::nonNull).map(PlanReplies::block).toList();
  }

  private static Block block(ReservedCapacitySummary one) {
    Instant start = time(one.startTime());
    Instant end = time(one.endTime());
    Long minutes = null;
    if (one.durationHours() != null || one.durationMinutes() != null) {
      minutes =
          requireNonNullElse(one.durationHours(), 0L) * 60
              + requireNonNullElse(one.durationMinutes(), 0L);
    } else if (start != null && end != null) {
      minutes = Duration.between(start, end).toMinutes();
    }
    return new Block(
        text(one.reservedCapacityArn()),
        text(one.statusAsString()),
        text(one.reservedCapacityTypeAsString()),
        text(one.instanceTypeAsString()),
        one.totalInstanceCount(),
        text(one.ultraServerType()),
        one.ultraServerCount(),
        text(one.availabilityZone()),
        minutes,
        start,
        end);
  }
}
