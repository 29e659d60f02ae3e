package io.hpmon.support;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.jr.ob.JSON;
import com.fasterxml.jackson.jr.ob.JacksonJrExtension;
import com.fasterxml.jackson.jr.ob.api.ExtensionContext;
import com.fasterxml.jackson.jr.ob.api.ReaderWriterProvider;
import com.fasterxml.jackson.jr.ob.api.ValueReader;
import com.fasterxml.jackson.jr.ob.api.ValueWriter;
import com.fasterxml.jackson.jr.ob.impl.JSONReader;
import com.fasterxml.jackson.jr.ob.impl.JSONWriter;
import io.hpmon.Internal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records, maps and lists to JSON and back. Unknown fields are ignored, and nulls left out. */
public final class Json {
  private static final JSON MAPPER =
      JSON.builder()
          .disable(JSON.Feature.USE_DEFERRED_MAPS, JSON.Feature.FAIL_ON_DUPLICATE_MAP_KEYS)
          .register(
              new JacksonJrExtension() {
                @Override
                protected void register(ExtensionContext context) {
                  context.appendProvider(new IsoTimes());
                }
              })
          .build();

  private Json() {}

  public static String write(Object value) {
    return write(MAPPER, value);
  }

  public static String pretty(Object value) {
    return write(MAPPER.with(JSON.Feature.PRETTY_PRINT_OUTPUT), value);
  }

  public static <T> T read(Class<T> type, String json) {
    try {
      return MAPPER.beanFrom(type, json);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "not a valid " + type.getSimpleName() + ": " + e.getMessage(), e);
    }
  }

  /** Reads the fields of an object that {@code types} names, each as its type, in one pass. */
  @Internal
  public static Map<String, Object> readFields(Map<String, Class<?>> types, String json) {
    var fields = new HashMap<String, Object>();
    try (JsonParser parser = MAPPER.createParser(json)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new IllegalArgumentException("not a JSON object");
      }
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        Class<?> type = types.get(name);
        if (parser.nextToken() == JsonToken.VALUE_NULL || type == null) {
          parser.skipChildren();
        } else {
          fields.put(name, MAPPER.beanFrom(type, parser));
        }
      }
    } catch (IOException e) {
      throw new IllegalArgumentException("not JSON: " + e.getMessage(), e);
    }
    return fields;
  }

  /** Reads a JSON object of any shape. */
  public static Document parse(String json) {
    try {
      if (MAPPER.anyFrom(json) instanceof Map<?, ?> map) {
        return Document.of(map);
      }
    } catch (IOException e) {
      throw new IllegalArgumentException("not JSON: " + e.getMessage(), e);
    }
    throw new IllegalArgumentException("not a JSON object");
  }

  /**
   * Reads one JSON value in any encoding that JSON allows, and refuses a field given twice. An
   * error says where, and never quotes the text.
   */
  @Internal
  public static @Nullable Object parseSecret(byte[] json) {
    try (JsonParser parser =
        MAPPER.createParser(json).enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)) {
      if (parser.nextToken() == null) {
        throw new IllegalArgumentException("it is empty");
      }
      Object value = MAPPER.anyFrom(parser);
      if (parser.nextToken() != null) {
        throw new IllegalArgumentException(
            "more follows the JSON, at line " + parser.currentTokenLocation().getLineNr());
      }
      return value;
    } catch (IOException e) {
      String where =
          e instanceof JsonProcessingException bad && bad.getLocation() != null
              ? " at line "
                  + bad.getLocation().getLineNr()
                  + ", column "
                  + bad.getLocation().getColumnNr()
              : "";
      throw new IllegalArgumentException(
          String.valueOf(e.getMessage()).startsWith("Duplicate field")
              ? "a field is given twice" + where
              : "it is not valid JSON"
                  + where
                  + ": look for a comment, a missing or extra comma, curly quotes, or text that is"
                  + " not UTF-8");
    }
  }

  private static String write(JSON mapper, Object value) {
    try {
      return mapper.asString(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class IsoTimes extends ReaderWriterProvider {
    @Override
    public @Nullable ValueReader findValueReader(JSONReader context, Class<?> type) {
      if (type != Instant.class) {
        return null;
      }
      return new ValueReader(type) {
        @Override
        public Object read(JSONReader reader, JsonParser parser) throws IOException {
          return Instant.parse(parser.getText());
        }
      };
    }

    @Override
    public @Nullable ValueWriter findValueWriter(JSONWriter context, Class<?> type) {
      if (type != Instant.class) {
        return null;
      }
      return new ValueWriter() {
        @Override
        public void writeValue(JSONWriter writer, JsonGenerator generator, Object value)
            throws IOException {
          generator.writeString(value.toString());
        }

        @Override
        public Class<?> valueType() {
          return Instant.class;
        }
      };
    }
  }
}
