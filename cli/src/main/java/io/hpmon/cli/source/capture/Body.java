package io.hpmon.cli.source.capture;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import io.hpmon.Internal;
import io.hpmon.cli.source.saved.SavedJson;
import java.util.Locale;
import software.amazon.awssdk.core.exception.SdkClientException;

/**
 * The body of a reply as a JSON tree, so that people and the redaction read every service alike.
 */
@Internal
public record Body(Format format, JsonNode tree) {
  /** It keeps nulls, and numbers with the digits that AWS sent. */
  static final JsonMapper JSON =
      JsonMapper.builder(SavedJson.parsers())
          .enable(
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  /** How the body was sent. */
  public enum Format {
    JSON,
    XML,
    /** Anything else, such as the error page of a proxy. */
    TEXT;

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static Body parse(String text) {
    try {
      if (text.stripLeading().startsWith("{")) {
        return new Body(Format.JSON, JSON.readTree(text));
      } else if (text.stripLeading().startsWith("<")) {
        return new Body(Format.XML, XmlTree.parse(text));
      }
    } catch (JsonProcessingException | SdkClientException malformed) {
      // A broken reply is worth capturing too.
    }
    return new Body(Format.TEXT, TextNode.valueOf(text));
  }

  public String text() {
    return switch (format) {
      case JSON -> tree.toString();
      case XML -> XmlTree.write(tree);
      case TEXT -> tree.asText();
    };
  }
}
