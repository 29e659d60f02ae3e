package io.hpmon.cli.source;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Kind;
import io.hpmon.model.ReadFault;
import io.hpmon.model.read.AwsOperation;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An account in memory that answers the monitor's calls as AWS would. */
public final class Account {
  private static final int DEFAULT_PAGE = 10;

  /** An HTTP status and a body. */
  public record Reply(int status, String body) {}

  private final Map<Kind, Map<String, Map<String, Object>>> resources = new EnumMap<>(Kind.class);
  private final Map<String, Function<Document, Map<String, Object>>> lookups = new HashMap<>();
  private final Set<Kind> complete;
  private final List<ReadFault> faults;
  private BiFunction<String, Instant, @Nullable Double> gpuPercent = (cluster, hour) -> null;

  /**
   * @param complete the kinds of which no resource is missing
   * @param faults what is known to be missing
   */
  public Account(Set<Kind> complete, List<ReadFault> faults) {
    this.complete = complete;
    this.faults = faults;
  }

  /** Adds the resource, or merges {@code fields} into the resource that has the same ARN. */
  public void add(Kind kind, Map<String, Object> fields) {
    String arn = new Document(fields).require(kind.arnField());
    all(kind).computeIfAbsent(arn, unused -> new LinkedHashMap<>()).putAll(fields);
  }

  /** Makes the account answer this lookup with {@code reply}. */
  @Internal
  public void serve(AwsOperation operation, Function<Document, Map<String, Object>> reply) {
    lookups.put(operation.name(), reply);
  }

  /**
   * Gives CloudWatch a GPU utilisation by the id of a cluster and the start of an hour. Null is no
   * data.
   */
  @Internal
  public void serveGpus(BiFunction<String, Instant, @Nullable Double> percent) {
    gpuPercent = percent;
  }

  List<ReadFault> faults() {
    return faults;
  }

  /**
   * {@code target} is the X-Amz-Target header, which a request to EC2 or CloudWatch does not have.
   */
  public Reply answer(String target, String body) {
    if (Ec2Protocol.isRequest(body)) {
      return answerForm(body);
    }
    String operation = target.substring(target.indexOf('.') + 1);
    try {
      for (Kind kind : Kind.watched()) {
        if (operation.equals(kind.listOperation())) {
          return list(kind, Json.parse(body));
        }
        if (operation.equals(kind.describeOperation())) {
          return describe(kind, Json.parse(body));
        }
      }
      if (operation.equals(AwsOperation.GetCapacityReservationUsage.name())) {
        return usage(Json.parse(body).require(Kind.RESERVATION.arnField()));
      }
      Function<Document, Map<String, Object>> lookup = lookups.get(operation);
      return lookup == null
          ? error("UnknownOperationException", operation + " is not served here")
          : ok(lookup.apply(Json.parse(body)));
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      return error("ValidationException", String.valueOf(e.getMessage()));
    }
  }

  private Reply answerForm(String form) {
    try {
      Document request = Ec2Protocol.request(form);
      String operation = request.require("Action");
      if (operation.equals(AwsOperation.GetMetricData.name())) {
        return CloudWatchProtocol.reply(request, gpuPercent);
      }
      if (operation.equals(Kind.EC2_RESERVATION.listOperation())) {
        return ec2Reservations(request.text("CapacityReservationId.1"));
      }
      Function<Document, Map<String, Object>> lookup = lookups.get(operation);
      return lookup == null
          ? Ec2Protocol.error("InvalidAction", operation + " is not served here")
          : Ec2Protocol.reply(operation, lookup.apply(request));
    } catch (IllegalArgumentException | DateTimeException e) {
      return Ec2Protocol.error("InvalidParameterValue", String.valueOf(e.getMessage()));
    }
  }

  private Reply ec2Reservations(@Nullable String id) {
    Kind kind = Kind.EC2_RESERVATION;
    List<Map<String, Object>> found =
        all(kind).values().stream()
            .filter(fields -> id == null || id.equals(fields.get("CapacityReservationId")))
            .toList();
    return id != null && found.isEmpty()
        ? Ec2Protocol.error("InvalidCapacityReservationId.NotFound", id + " is not known")
        : Ec2Protocol.reply(kind.listOperation(), Map.of(kind.listField(), found));
  }

  private Reply list(Kind kind, Document request) {
    List<Map<String, Object>> all = List.copyOf(all(kind).values());
    int from = Integer.parseInt(requireNonNullElse(request.text("NextToken"), "0"));
    // An incomplete listing ends in an error, so that no rule concludes that a missing resource
    // does not exist. Reservations are exempt: no rule concludes that about them, and an error
    // would discard the pages already read.
    boolean listedInFull = complete.contains(kind) || kind == Kind.RESERVATION;
    if (from == all.size() && !listedInFull) {
      return error("UnknownOperationException", "no listing was saved");
    }
    int to =
        Math.min(
            all.size(), from + requireNonNullElse(request.integer("MaxResults"), DEFAULT_PAGE));
    var page = new LinkedHashMap<String, Object>();
    page.put(kind.listField(), all.subList(from, to));
    if (to < all.size() || !listedInFull) {
      page.put("NextToken", String.valueOf(to));
    }
    return ok(page);
  }

  private Reply describe(Kind kind, Document request) {
    String field =
        kind == Kind.RESERVATION
            ? kind.arnField()
            : kind.apiName() + (kind == Kind.PLAN || kind == Kind.CLUSTER ? "Name" : "Id");
    String wanted = request.require(field);
    Map<String, Object> byArn = all(kind).get(wanted);
    for (Map<String, Object> fields : byArn != null ? List.of(byArn) : all(kind).values()) {
      // A cluster's summary has no InstanceGroups, and would be mistaken for an empty cluster.
      boolean described = kind != Kind.CLUSTER || fields.containsKey("InstanceGroups");
      if (described && (byArn != null || wanted.equals(fields.get(field)))) {
        return ok(kind == Kind.RESERVATION ? Map.of(kind.apiName(), fields) : fields);
      }
    }
    return error("ResourceNotFound", wanted + " is not known");
  }

  /** A reservation's usage is kept among its fields. */
  private Reply usage(String arn) {
    Map<String, Object> reservation = all(Kind.RESERVATION).getOrDefault(arn, Map.of());
    return reservation.containsKey("AvailableInstanceCount")
        ? ok(reservation)
        : error("ResourceNotFound", "its usage is not known");
  }

  private Map<String, Map<String, Object>> all(Kind kind) {
    return resources.computeIfAbsent(kind, unused -> new LinkedHashMap<>());
  }

  private static Reply ok(Object body) {
    return new Reply(200, Json.write(body));
  }

  private static Reply error(String code, String message) {
    return new Reply(400, Json.write(Map.of("__type", code, "message", message)));
  }
}
