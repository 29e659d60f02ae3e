package io.hpmon.aws;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Extension;
import io.hpmon.model.Fields;
import io.hpmon.model.Kind;
import io.hpmon.model.Lookup;
import io.hpmon.model.Text;
import io.hpmon.support.Document;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Each lookup as SageMaker requests and replies. {@code call} takes an operation and its request.
 */
record LookupCalls(BiFunction<String, Map<String, Object>, Document> call) {
  private static final int MAX_PAGES = 100;
  private static final String RESERVATION = Kind.RESERVATION.arnField();

  Object answer(Lookup<?> lookup) {
    String operation = lookup.operation().name();
    Map<String, Object> ofPlan = Map.of("TrainingPlanArn", lookup.arn());
    return switch (lookup.operation()) {
      case DescribeClusterEvent ->
          ClusterReplies.failureMessage(
                  call.apply(
                      operation, Map.of("ClusterName", lookup.arn(), "EventId", lookup.part())))
              .orElse("");
      case DescribeTrainingPlanExtensionHistory ->
          pages(operation, ofPlan, "TrainingPlanExtensions")
              .flatMap(one -> extension(one, attempt(one)))
              .toList();
      case SearchTrainingPlanOfferings ->
          call.apply(operation, ofPlan).children("TrainingPlanExtensionOfferings").stream()
              .flatMap(one -> extension(one, one.text("TrainingPlanExtensionOfferingId")))
              .sorted(Comparator.comparing(Extension::end))
              .toList();
      case ListTrainingJobs ->
          names(
              pages(
                  operation,
                  Map.of("TrainingPlanArnEquals", lookup.arn(), "StatusEquals", "InProgress"),
                  "TrainingJobSummaries"),
              "TrainingJobName");
      case ListEndpoints ->
          names(
              pages(operation, Map.of(), "Endpoints")
                  .filter(one -> !"Failed".equals(one.text("EndpointStatus"))),
              "EndpointName");
      case DescribeEndpoint -> {
        Document endpoint = call.apply(operation, Map.of("EndpointName", lookup.part()));
        yield names(
            Stream.of("ProductionVariants", "ShadowProductionVariants")
                .flatMap(list -> endpoint.children(list).stream())
                .map(variant -> variant.child("CapacityReservationConfig")),
            "MlReservationArn");
      }
      case ListCapacityReservations ->
          pages(operation, Map.of(), "CapacityReservationSummaries")
              .flatMap(
                  one ->
                      Stream.ofNullable(Values.text(one.text(RESERVATION)))
                          .map(arn -> ReservationReplies.reservation(arn, one)))
              .toList();
      case DescribeCapacityReservation ->
          ReservationReplies.reservation(
              lookup.arn(),
              call.apply(operation, Map.of(RESERVATION, lookup.arn()))
                  .child("CapacityReservation"));
      case GetCapacityReservationUsage ->
          ReservationReplies.inUse(call.apply(operation, Map.of(RESERVATION, lookup.arn())));
      case ListApps ->
          pages(operation, Map.of(), "Apps")
              .filter(
                  app ->
                      lookup.arn().equals(app.child("ResourceSpec").text("TrainingPlanArn"))
                          && List.of("InService", "Pending")
                              .contains(String.valueOf(app.text("Status"))))
              .map(LookupCalls::appName)
              .sorted()
              .toList();
    };
  }

  /** A page may be empty and still have another after it. */
  private Stream<Document> pages(String operation, Map<String, Object> request, String list) {
    var entries = new ArrayList<Document>();
    String token = null;
    for (int page = 0; page < MAX_PAGES; page++) {
      Document reply =
          call.apply(
              operation,
              new Fields().putAll(request).put("MaxResults", 100).put("NextToken", token).toMap());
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
        .flatMap(one -> Stream.ofNullable(Values.text(one.text(field))))
        .sorted()
        .toList();
  }

  /** Most apps are called "default", so one of those goes by its space or its user. */
  private static String appName(Document app) {
    String name = requireNonNullElse(Values.text(app.text("AppName")), "default");
    return name.equals("default")
        ? Stream.of("SpaceName", "UserProfileName")
            .flatMap(field -> Stream.ofNullable(Values.text(app.text(field))))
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
                + Values.time(one, "ExtendedAt")
                + " "
                + Values.time(one, "EndDate"))
        .substring(0, 12);
  }

  private static Stream<Extension> extension(Document one, @Nullable String id) {
    Instant start = Values.time(one, "StartDate");
    Instant end = Values.time(one, "EndDate");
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
                Values.text(one.text("Status")),
                Values.text(one.text("UpfrontFee")),
                Values.text(one.text("CurrencyCode"))));
  }
}
