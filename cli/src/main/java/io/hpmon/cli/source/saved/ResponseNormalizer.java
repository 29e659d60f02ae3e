package io.hpmon.cli.source.saved;

import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.support.Document;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns what the AWS CLI, PowerShell or an SDK printed back into what AWS sent. */
final class ResponseNormalizer {
  private static final Pattern TIME =
      Pattern.compile("(Start|End|Creation|LastModified)Time|(Start|End|Create|NextPatch)Date");
  private static final Pattern WHOLE_NUMBER =
      Pattern.compile(
          ".*(Count|Weight|Percentage)|Duration(Hours|Minutes)|(ComputeQuota|ClusterSchedulerConfig)Version|Accelerators");
  private static final Pattern LIST =
      Pattern.compile(
          ".*(Summaries|InstanceGroups)|ComputeQuotaResources|PriorityClasses|CapacityReservations|Tags");

  /** The text that PowerShell's ConvertTo-Json writes for an object nested deeper than -Depth. */
  private static final Pattern FLATTENED =
      Pattern.compile(
          "@\\{\\w+=.*}|Amazon\\.(SageMaker|EC2)\\.Model\\.\\w+|System\\.(Object\\[]|Collections\\.\\S+)");

  private static final Pattern DOT_NET_DATE =
      Pattern.compile("/Date\\((-?\\d{1,15})([+-]\\d{4})?\\)/");
  private static final Pattern UNSET_DATE = Pattern.compile("/Date\\(-62135\\d{9}.*|0001-01-01T.*");

  /** Longer than the 4,096 characters that the monitor keeps of a reason. */
  private static final int MAX_FREE_TEXT = 5_000;

  /** Twice AWS's limit for a name. A longer one, repeated in many alerts, would fill the memory. */
  private static final int MAX_OTHER_TEXT = 128;

  private static final int MAX_ARN = 2_048;
  private static final List<String> FREE_TEXT = List.of("Reason", "Message", "Description");

  private ResponseNormalizer() {}

  static Map<String, Object> normalize(Map<?, ?> fields) {
    var response = new LinkedHashMap<String, Object>();
    for (var saved : Document.of(fields).fields().entrySet()) {
      String key = saved.getKey();
      String name =
          key.startsWith("smCapacity")
              ? "SM" + key.substring(2)
              : key.isEmpty() || Character.isUpperCase(key.charAt(0))
                  ? key
                  : Words.capitalized(key);
      Object value = unwrapped(saved.getValue());
      boolean unset =
          TIME.matcher(name).matches() && UNSET_DATE.matcher(value.toString()).matches();
      if (!unset
          && !name.equals("ResponseMetadata")
          && response.put(name, field(name, value)) != null) {
        throw new IllegalArgumentException(shown(name) + " is given twice");
      }
    }
    return response;
  }

  /** PowerShell wraps enum values, some dates and some arrays, as in {"Value": "Active"}. */
  static Object unwrapped(Object value) {
    if (value instanceof Map<?, ?> map
        && Set.of("Value", "value", "Count", "DisplayHint", "DateTime").containsAll(map.keySet())) {
      return Stream.of("Value", "value")
          .<Object>map(map::get)
          .filter(Objects::nonNull)
          .findFirst()
          .orElse(value);
    }
    return value;
  }

  private static Object field(String name, Object value) {
    if (TIME.matcher(name).matches()) {
      return epochSeconds(name, value);
    }
    if (LIST.matcher(name).matches() && !(value instanceof List<?>)) {
      // PowerShell writes a list with one element as just that element.
      if (value instanceof Map<?, ?> element) {
        return List.of(normalize(element));
      }
      throw flattenedError(name);
    }
    if (!WHOLE_NUMBER.matcher(name).matches()) {
      return nested(name, value);
    }
    try {
      // Tools that rewrite JSON turn 4 into 4.0, which the SDK refuses.
      return new BigDecimal(Text.clip(value.toString(), MAX_OTHER_TEXT)).intValueExact();
    } catch (NumberFormatException | ArithmeticException e) {
      throw new IllegalArgumentException(
          shown(name) + " is '" + shown(value) + "': it must be a whole number", e);
    }
  }

  private static Object nested(String name, Object value) {
    if (value instanceof List<?> list) {
      return list.stream()
          .filter(Objects::nonNull)
          .map(item -> nested(name, unwrapped(item)))
          .toList();
    }
    // The value of a tag can be any text.
    if (value instanceof String text
        && !name.equals("Value")
        && FLATTENED.matcher(text).matches()) {
      throw flattenedError(name);
    }
    if (value instanceof String text) {
      return shortened(name, text);
    }
    return value instanceof Map<?, ?> map ? normalize(map) : value;
  }

  private static String shortened(String name, String text) {
    if (text.length() <= MAX_OTHER_TEXT) {
      return text;
    } else if (!name.endsWith("Arn")) {
      return Text.clip(
          text, FREE_TEXT.stream().anyMatch(name::endsWith) ? MAX_FREE_TEXT : MAX_OTHER_TEXT);
    } else if (text.length() > MAX_ARN) {
      throw new IllegalArgumentException(
          shown(name) + " is longer than " + MAX_ARN + " characters, so it is not an ARN");
    }
    return text;
  }

  private static String shown(Object value) {
    return Text.clip(value.toString(), 100);
  }

  private static IllegalArgumentException flattenedError(String name) {
    return new IllegalArgumentException(
        shown(name) + " has been flattened to text: in PowerShell, use ConvertTo-Json -Depth 10");
  }

  private static BigDecimal epochSeconds(String name, Object value) {
    Matcher dotNet = DOT_NET_DATE.matcher(value.toString());
    try {
      Instant time =
          dotNet.matches()
              ? Instant.ofEpochMilli(Long.parseLong(dotNet.group(1)))
              : value instanceof Number number
                  ? Timestamps.ofEpoch(number.doubleValue())
                  : Timestamps.parse(value.toString());
      return BigDecimal.valueOf(time.toEpochMilli(), 3);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new IllegalArgumentException(name + " is '" + shown(value) + "': " + e.getMessage(), e);
    }
  }
}
