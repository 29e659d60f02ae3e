package io.hpmon.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.model.Text;
import io.hpmon.support.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * One DynamoDB item, with a record as JSON in {@code data} and a few plain attributes beside it.
 */
record Item(Map<String, AttributeValue> attributes) {
  /** Rises only for a change that an older version could not safely ignore. */
  static final int FORMAT = 1;

  private static final int COMPRESS_ABOVE = 300 * 1024;

  static Item keyed(String pk, String sk) {
    return new Item(new HashMap<>(key(pk, sk))).with("format", FORMAT);
  }

  static Map<String, AttributeValue> key(String pk, String sk) {
    return Map.of("pk", AttributeValue.fromS(pk), "sk", AttributeValue.fromS(sk));
  }

  static Item stored(Map<String, AttributeValue> attributes) {
    var item = new Item(attributes);
    if (item.number("format") > FORMAT) {
      throw new IllegalStateException(
          item.label()
              + " has the stored format "
              + item.number("format")
              + ", and this version reads up to "
              + FORMAT
              + ": upgrade it");
    }
    return item;
  }

  static AttributeValue value(long number) {
    return AttributeValue.fromN(Long.toString(number));
  }

  Item with(String name, @Nullable String text) {
    if (text != null) {
      attributes.put(name, AttributeValue.fromS(text));
    }
    return this;
  }

  Item with(String name, long number) {
    attributes.put(name, value(number));
    return this;
  }

  Item expiring(Instant time) {
    return with("expiresAt", time.getEpochSecond());
  }

  Item withData(Object data) {
    String json = Json.write(data);
    if (Text.bytes(json) <= COMPRESS_ABOVE) {
      return with("data", json);
    }
    var packed = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(packed)) {
      gzip.write(json.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    attributes.put("data", AttributeValue.fromB(SdkBytes.fromByteArray(packed.toByteArray())));
    return this;
  }

  String text(String name) {
    AttributeValue value = attributes.get(name);
    return value == null || value.s() == null ? "" : value.s();
  }

  long number(String name) {
    AttributeValue value = attributes.get(name);
    return value == null || value.n() == null ? 0 : Long.parseLong(value.n());
  }

  <T> T data(Class<T> type) {
    AttributeValue data = attributes.get("data");
    try {
      if (data == null || data.b() == null) {
        return Json.read(type, text("data"));
      }
      try (var gzip = new GZIPInputStream(data.b().asInputStream())) {
        return Json.read(type, new String(gzip.readAllBytes(), UTF_8));
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new IllegalStateException(label() + " cannot be read: " + e.getMessage(), e);
    }
  }

  private String label() {
    return "The item " + text("pk") + " " + text("sk");
  }
}
