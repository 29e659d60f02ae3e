package io.hpmon.cli.source.redact;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hpmon.cli.source.capture.Body;
import io.hpmon.model.Words;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Replaces every text in a reply that is not known to be public, and keeps the reply's structure.
 *
 * @param privateTexts the texts that are replaced anywhere in the capture, in lower case
 */
record BodyRedactor(Replacer replacer, Set<String> privateTexts, Body.Format format) {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final Pattern JSON_FIELD =
      Pattern.compile("(?!.*\\d{4})[A-Z][A-Za-z0-9]{0,79}|__type|code|message");
  private static final Pattern XML_FIELD = Pattern.compile("(?!.*\\d{4})[A-Za-z][A-Za-z0-9]{0,79}");
  private static final Pattern USER_MAP =
      Pattern.compile(".*(Tags|Labels|Annotations|Environment|Parameters|Variables)");
  private static final Pattern IDENTIFIER = Pattern.compile(".*(Ids?|Account|Owner)");

  /** How much is known about the object that a field is in. */
  private enum Place {
    /** Above the root element of XML. */
    DOCUMENT,
    KNOWN,
    /** It could be a map whose keys are names. */
    UNKNOWN,
    /** Users choose its keys and its values. */
    USER_MAP
  }

  JsonNode redact(JsonNode body) {
    return body.isObject()
        ? fields(body, "", format == Body.Format.XML ? Place.DOCUMENT : Place.KNOWN, Place.KNOWN)
        : value(body, "", Place.USER_MAP);
  }

  /** {@code place} is that of the object which has {@code field}. */
  private JsonNode value(JsonNode value, String field, Place place) {
    if (value.isArray()) {
      ArrayNode entries = NODES.arrayNode();
      value.forEach(entry -> entries.add(value(entry, field, place)));
      return entries;
    } else if (value.isObject()) {
      return isTag(value, field) ? tag(value) : fields(value, field, inside(field, place), place);
    } else if (value.isTextual()) {
      return NODES.textNode(text(value.textValue(), field, place));
    } else if (value.isNumber() && couldIdentify(value, field)) {
      String digits = value.bigIntegerValue().abs().toString();
      // As a number, an account id has lost its leading zeros.
      String padded = "0".repeat(Math.max(0, 12 - digits.length())) + digits;
      return NODES.numberNode(new BigInteger(replacer.replace(padded)));
    }
    return value;
  }

  private JsonNode fields(JsonNode object, String field, Place inside, Place outside) {
    ObjectNode redacted = NODES.objectNode();
    for (Map.Entry<String, JsonNode> entry : object.properties()) {
      String key = entry.getKey();
      if (format == Body.Format.XML && (key.equals("item") || key.equals("member"))) {
        // These only mark the entries of the list that the field is.
        redacted.set(key, value(entry.getValue(), field, outside));
        continue;
      }
      boolean kept = isFieldName(key, inside);
      // StatusDetails gives each part of a policy a status, and AWS may add parts.
      String meaning =
          field.equals("StatusDetails") ? "Status" : kept ? Words.capitalized(key) : "";
      redacted.set(kept ? key : replacer.replace(key), value(entry.getValue(), meaning, inside));
    }
    return redacted;
  }

  private static Place inside(String field, Place outside) {
    if (outside == Place.USER_MAP || USER_MAP.matcher(field).matches()) {
      return Place.USER_MAP;
    }
    return outside == Place.DOCUMENT
            || (outside == Place.KNOWN && PublicValues.isKnownObject(field))
        ? Place.KNOWN
        : Place.UNKNOWN;
  }

  private boolean isFieldName(String key, Place place) {
    return (format == Body.Format.XML ? XML_FIELD : JSON_FIELD).matcher(key).matches()
        && place != Place.USER_MAP
        && !(place == Place.UNKNOWN && privateTexts.contains(key.toLowerCase(Locale.ROOT)));
  }

  private String text(String text, String field, Place place) {
    if (place != Place.USER_MAP && PublicValues.includes(field, text, place == Place.KNOWN)) {
      return text;
    }
    // On a Slurm cluster that names no node types, this word is how the controller is found.
    boolean controller =
        field.equals("InstanceGroupName") && text.toLowerCase(Locale.ROOT).contains("controller");
    return replacer.replace(text) + (controller ? "-controller" : "");
  }

  /** An account id has 11 or 12 digits. No count has, and only a time in the far future. */
  private static boolean couldIdentify(JsonNode number, String field) {
    double size = Math.abs(number.doubleValue());
    return (size >= 1e10 && size < 1e12 && !field.endsWith("Time") && !field.endsWith("Date"))
        || (number.isIntegralNumber() && IDENTIFIER.matcher(field).matches());
  }

  private static boolean isTag(JsonNode object, String field) {
    return field.equals("TagSet") && object.has("key");
  }

  private JsonNode tag(JsonNode tag) {
    String key = tag.path("key").asText();
    String value = tag.path("value").asText();
    return NODES
        .objectNode()
        .put("key", PublicValues.includesTagKey(key) ? key : replacer.replace(key))
        .put("value", PublicValues.includesTagValue(key, value) ? value : replacer.replace(value));
  }
}
