package io.hpmon.aws.sagemaker;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Fields;
import io.hpmon.model.Kind;
import io.hpmon.model.Text;
import io.hpmon.model.money.Extension;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.model.read.Lookup;
import io.hpmon.support.Document;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.services.sagemaker.SageMakerClient;

/**
 * Each lookup as SageMaker requests and replies. The replies are read as JSON, because several have
 * fields that the SDK does not know.
 *
 * @param call makes a request with the options that it is given, and returns the reply
 */
@Internal
public record LookupCalls(
    SageMakerClient client, Function<Consumer<AwsRequestOverrideConfiguration>, Document> call) {
  private static final int MAX_PAGES = 100;
  private static final int PAGE_SIZE = 100;
  private static final String RESERVATION = Kind.RESERVATION.arnField();

  public Object answer(Lookup<?> lookup) {
    AwsOperation operation = lookup.operation();
    Map<String, Object> ofPlan = Map.of("TrainingPlanArn", lookup.arn());
    return switch (operation) {
      case DescribeClusterEvent ->
          ClusterReplies.failureMessage(
                  call.apply(
                      options ->
                          client.describeClusterEvent(
                              r ->
                                  r.clusterName(lookup.arn())
                                      .eventId(lookup.part())
                                      .overrideConfiguration(options))))
              .orElse("");
      case DescribeTrainingPlanExtensionHistory ->
          newerPages(operation, ofPlan, "TrainingPlanExtensions")
              .flatMap(one -> extension(one, attempt(one)))
              .toList();
      // The SDK has this operation, but cannot search by plan.
      case SearchTrainingPlanOfferings ->
          newer(operation, ofPlan).children("TrainingPlanExtensionOfferings").stream()
              .flatMap(one -> extension(one, one.text("TrainingPlanExtensionOfferingId")))
              .sorted(Comparator.comparing(Extension::end))
              .toList();
      case ListTrainingJobs ->
          names(
              pages(
                  "TrainingJobSummaries",
                  (token, options) ->
                      client.listTrainingJobs(
                          r ->
                              r.trainingPlanArnEquals(lookup.arn())
                                  .statusEquals("InProgress")
                                  .maxResults(PAGE_SIZE)
                                  .nextToken(token)
                                  .overrideConfiguration(options))),
              "TrainingJobName");
      case ListEndpoints ->
          names(
              pages(
                      "Endpoints",
                      (token, options) ->
                          client.listEndpoints(
                              r ->
                                  r.maxResults(PAGE_SIZE)
                                      .nextToken(token)
                                      .overrideConfiguration(options)))
                  .filter(one -> !"Failed".equals(one.text("EndpointStatus"))),
              "EndpointName");
      case DescribeEndpoint -> {
        Document endpoint =
            call.apply(
                options ->
                    client.describeEndpoint(
                        r -> r.endpointName(lookup.part()).overrideConfiguration(options)));
        yield names(
            Stream.of("ProductionVariants", "ShadowProductionVariants")
                .flatMap(list -> endpoint.children(list).stream())
                .map(variant -> variant.child("CapacityReservationConfig")),
            "MlReservationArn");
      }
      case ListCapacityReservations ->
          newerPages(operation, Map.of(), "CapacityReservationSummaries")
              .flatMap(
                  one ->
                      Stream.ofNullable(ReplyValues.text(one.text(RESERVATION)))
                          .map(arn -> ReservationReplies.reservation(arn, one)))
              .toList();
      case DescribeCapacityReservation ->
          ReservationReplies.reservation(
              lookup.arn(),
              newer(operation, Map.of(RESERVATION, lookup.arn())).child("CapacityReservation"));
      case GetCapacityReservationUsage ->
          ReservationReplies.inUse(newer(operation, Map.of(RESERVATION, lookup.arn())));
      case ListApps ->
          pages(
                  "Apps",
                  (token, options) ->
                      client.listApps(
                          r ->
                              r.maxResults(PAGE_SIZE)
                                  .nextToken(token)
                                  .overrideConfiguration(options)))
              .filter(
                  app ->
                      lookup.arn().equals(app.child("ResourceSpec").text("TrainingPlanArn"))
                          && List.of("InService", "Pending")
                              .contains(String.valueOf(app.text("Status"))))
              .map(LookupCalls::appName)
              .sorted()
              .toList();
      default -> throw new IllegalArgumentException(operation + " is not a lookup");
    };
  }

  /** Makes a call that the SDK lacks. */
  private Document newer(AwsOperation operation, Map<String, Object> request) {
    return call.apply(options -> CallsMissingFromSdk.call(client, options, operation, request));
  }

  private Stream<Document> newerPages(
      AwsOperation operation, Map<String, Object> request, String list) {
    return pages(
        list,
        (token, options) ->
            CallsMissingFromSdk.call(
                client,
                options,
                operation,
                new Fields()
                    .putAll(request)
                    .put("MaxResults", PAGE_SIZE)
                    .put("NextToken", token)
                    .toMap()));
  }

  /** A page may be empty and still have another after it. */
  private Stream<Document> pages(
      String list, BiConsumer<@Nullable String, AwsRequestOverrideConfiguration> request) {
    var entries = new ArrayList<Document>();
    String token = null;
    for (int page = 0; page < MAX_PAGES; page++) {
      String current = token;
      Document reply = call.apply(options -> request.accept(current, options));
      entries.addAll(reply.children(list));
      token = reply.text("NextToken");
      if (token == null) {
        return entries.stream();
      }
    }
    throw new IllegalStateException("it has over " + MAX_PAGES + " pages");
  }

  private static List<String> names(Stream<Document> entries, String field) {
    return entries
        .flatMap(one -> Stream.ofNullable(ReplyValues.text(one.text(field))))
        .sorted()
        .toList();
  }

  /** Most apps are called "default", so one of those goes by its space or its user. */
  private static String appName(Document app) {
    String name = requireNonNullElse(ReplyValues.text(app.text("AppName")), "default");
    return name.equals("default")
        ? Stream.of("SpaceName", "UserProfileName")
            .flatMap(field -> Stream.ofNullable(ReplyValues.text(app.text(field))))
            .findFirst()
            .map(owner -> owner + "/" + name)
            .orElse(name)
        : name;
  }

  /** One offer may be tried more than once. */
  private static String attempt(Document one) {
    return Text.hash(
            one.text("TrainingPlanExtensionOfferingId")
                + " "
                + ReplyValues.time(one, "ExtendedAt")
                + " "
                + ReplyValues.time(one, "EndDate"))
        .substring(0, 12);
  }

  private static Stream<Extension> extension(Document one, @Nullable String id) {
    Instant start = ReplyValues.time(one, "StartDate");
    Instant end = ReplyValues.time(one, "EndDate");
    Integer hours = one.integer("DurationHours");
    if (hours != null) {
      start = start == null && end != null ? end.minus(Duration.ofHours(hours)) : start;
      end = end == null && start != null ? start.plus(Duration.ofHours(hours)) : end;
    }
    return id == null || start == null || end == null
        ? Stream.empty()
        : Stream.of(
            new Extension(
                Text.clip(id, 256),
                start,
                end,
                ReplyValues.text(one.text("Status")),
                ReplyValues.text(one.text("UpfrontFee")),
                ReplyValues.text(one.text("CurrencyCode"))));
  }
}
