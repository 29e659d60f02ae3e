package io.hpmon.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * One item of a table. It is read without the store's code, so that a bug there cannot hide itself.
 * In a file, a binary value is written as {"base64": ...}.
 */
record SavedItem(Map<String, AttributeValue> attributes) {
  static SavedItem of(Document json) {
    var attributes = new TreeMap<String, AttributeValue>();
    json.fields().forEach((name, value) -> attributes.put(name, attribute(value)));
    return new SavedItem(attributes);
  }

  String text(String name) {
    return attributes.get(name).s();
  }

  String key() {
    return text("pk") + " " + text("sk");
  }

  boolean in(String keyPrefix) {
    return key().startsWith(keyPrefix);
  }

  boolean isAlert() {
    return attributes.containsKey("type");
  }

  /**
   * The JSON of each record in this item, under a name that says where it is stored. A state item
   * has several, such as "plan" and "memory". Other items have one.
   */
  Map<String, Object> records() {
    Map<String, Object> data = data().fields();
    if (in("state#")) {
      return data;
    } else if (isAlert()) {
      return Map.of("alert", data);
    } else if (in("history#")) {
      return Map.of("transition", data);
    }
    // A sort key such as "!silence#ID" or "~event#ID" names the record. Otherwise the pk does.
    String key = text("sk").matches("[!~].*") ? text("sk").substring(1) : text("pk");
    return Map.of(key.split("#", -1)[0], data);
  }

  Document data() {
    AttributeValue data = attributes.get("data");
    if (data == null || data.b() == null) {
      return data == null ? Document.EMPTY : Json.parse(data.s());
    }
    try (var gzip = new GZIPInputStream(data.b().asInputStream())) {
      return Json.parse(new String(gzip.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Map<String, Object> json() {
    var json = new TreeMap<String, Object>();
    attributes.forEach((name, value) -> json.put(name, plain(value)));
    return json;
  }

  private static Object plain(AttributeValue value) {
    return switch (value.type()) {
      case S -> value.s();
      case N -> Long.valueOf(value.n());
      case BOOL -> value.bool();
      case B -> Map.of("base64", Base64.getEncoder().encodeToString(value.b().asByteArray()));
      default -> throw new IllegalArgumentException("no saved form for " + value);
    };
  }

  private static AttributeValue attribute(Object value) {
    if (value instanceof Map<?, ?> binary) {
      return AttributeValue.fromB(
          SdkBytes.fromByteArray(Base64.getDecoder().decode((String) binary.get("base64"))));
    }
    if (value instanceof Boolean flag) {
      return AttributeValue.fromBool(flag);
    }
    return value instanceof String text
        ? AttributeValue.fromS(text)
        : AttributeValue.fromN(value.toString());
  }
}
