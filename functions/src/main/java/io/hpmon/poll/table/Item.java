package io.hpmon.poll.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hpmon.Internal;
import io.hpmon.model.Text;
import io.hpmon.support.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * One item, with a record in {@code data} and a few plain attributes beside it. A value is a
 * string, a long, a boolean, bytes, {@link Data}, or something else that is only ever copied.
 */
@Internal
public record Item(Map<String, Object> attributes) {
  /** Raise this only for a change that an older release could not safely ignore. */
  static final int FORMAT = 1;

  private static final int COMPRESS_ABOVE = 300 * 1024;

  /** A record that becomes JSON only if its item leaves this process. */
  public record Data(Object value) {
    /** A string, or gzipped bytes if it is large. */
    public Object encoded() {
      String json = Json.write(value);
      if (Text.bytes(json) <= COMPRESS_ABOVE) {
        return json;
      }
      var packed = new ByteArrayOutputStream();
      try (var gzip = new GZIPOutputStream(packed)) {
        gzip.write(json.getBytes(UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return packed.toByteArray();
    }
  }

  static Item keyed(String pk, String sk) {
    return new Item(new HashMap<>(Map.of("pk", pk, "sk", sk, "format", (long) FORMAT)));
  }

  public String pk() {
    return text("pk");
  }

  public String sk() {
    return text("sk");
  }

  Item with(String name, @Nullable Object value) {
    if (value != null) {
      attributes.put(name, value instanceof Instant time ? time.toString() : value);
    }
    return this;
  }

  Item expiring(Instant time) {
    return with("expiresAt", time.getEpochSecond());
  }

  Item withData(Object data) {
    return with("data", new Data(data));
  }

  String text(String name) {
    return attributes.get(name) instanceof String text ? text : "";
  }

  long number(String name) {
    return attributes.get(name) instanceof Long number ? number : 0;
  }

  /** Throws unless the attribute is at least 1, because a write condition takes 0 as no item. */
  long counter(String name) {
    if (number(name) < 1) {
      throw new IllegalArgumentException("its " + name + " is not a positive whole number");
    }
    return number(name);
  }

  void requireKnownFormat() {
    long format = number("format");
    if (format > FORMAT) {
      throw new IllegalArgumentException(
          "it has the stored format " + format + ", and this version reads up to " + FORMAT);
    }
  }

  <T> T data(Class<T> type) {
    return attributes.get("data") instanceof Data data
        ? type.cast(data.value())
        : RequiredFields.require(Json.read(type, json()));
  }

  /** The data as an object whose fields have these types. */
  Map<?, ?> fields(Map<String, Class<?>> types) {
    return attributes.get("data") instanceof Data data
        ? (Map<?, ?>) data.value()
        : RequiredFields.require(Json.readFields(types, json()));
  }

  /** A hash of the key and the content. */
  String digest() {
    var content = new TreeMap<>(attributes);
    content.replaceAll(
        (name, value) ->
            value instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : value);
    return Text.hash(content.toString());
  }

  private String json() {
    if (!(attributes.get("data") instanceof byte[] packed)) {
      return text("data");
    }
    try (var gzip = new GZIPInputStream(new ByteArrayInputStream(packed))) {
      return new String(gzip.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new IllegalArgumentException("its data is not gzip: " + e.getMessage(), e);
    }
  }
}
