package io.hpmon.cli.source.capture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hpmon.cli.source.capture.Capture.Call;
import io.hpmon.cli.source.saved.Timestamps;
import io.hpmon.model.Scope;
import io.hpmon.model.read.AwsOperation;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The JSON in the files of a capture. The readers throw an {@link IllegalArgumentException} that
 * says what is wrong.
 */
final class CaptureJson {
  private static final int FORMAT = 1;

  private CaptureJson() {}

  /** Everything but the calls. */
  static JsonNode summary(Capture capture) {
    ObjectNode json =
        Body.JSON
            .createObjectNode()
            .put("format", FORMAT)
            .put("at", capture.at().toString())
            .put("account", capture.scope().account())
            .put("region", capture.scope().region())
            .put("redacted", capture.redacted());
    capture.parameters().forEach(json.putObject("parameters")::put);
    return json;
  }

  static Capture withoutCalls(JsonNode summary) {
    if (summary.path("format").intValue() != FORMAT) {
      throw new IllegalArgumentException(
          "its format is not " + FORMAT + ", so a later version of hpmon may have written it");
    }
    var scope = new Scope(text(summary, "account"), text(summary, "region"));
    if (!Scope.isId(scope.id())) {
      throw new IllegalArgumentException("its account or its Region is malformed");
    }
    return new Capture(
        scope,
        Timestamps.parse(text(summary, "at")),
        texts(summary.path("parameters")),
        summary.path("redacted").booleanValue(),
        List.of());
  }

  static JsonNode of(Call call) {
    ObjectNode json =
        Body.JSON.createObjectNode().put("operation", call.request().operation().name());
    call.request().parameters().forEach(json.putObject("request")::put);
    if (call.reply() instanceof Reply.Received reply) {
      json.put("status", reply.status());
      if (reply.errorType() != null) {
        json.put("errorType", reply.errorType());
      }
      Body body = Body.parse(reply.body());
      json.set(body.format().label(), body.tree());
    } else if (call.reply() instanceof Reply.None none) {
      json.put("noReply", none.reason());
    }
    return json;
  }

  static Call call(JsonNode json) {
    String name = text(json, "operation");
    AwsOperation operation =
        Stream.of(AwsOperation.values())
            .filter(known -> known.name().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "this version of hpmon does not know its operation"));
    return new Call(new Request(operation, texts(json.path("request"))), reply(json));
  }

  private static Reply reply(JsonNode json) {
    if (json.has("noReply")) {
      return new Reply.None(text(json, "noReply"));
    }
    for (Body.Format format : Body.Format.values()) {
      if (json.has(format.label()) && json.path("status").isInt()) {
        return new Reply.Received(
            json.path("status").intValue(),
            json.path("errorType").textValue(),
            new Body(format, json.get(format.label())).text());
      }
    }
    throw new IllegalArgumentException("it has no reply");
  }

  private static String text(JsonNode json, String field) {
    if (!json.path(field).isTextual()) {
      throw new IllegalArgumentException("its field " + field + " is missing, or is not a string");
    }
    return json.path(field).textValue();
  }

  private static Map<String, String> texts(JsonNode object) {
    var texts = new TreeMap<String, String>();
    object.properties().forEach(field -> texts.put(field.getKey(), field.getValue().asText()));
    return texts;
  }
}
