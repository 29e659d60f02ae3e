package io.hpmon.aws.dynamodb;

import io.hpmon.poll.table.Item;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Converts items to and from the SDK. A type that the monitor never writes is kept unchanged. */
final class Attributes {
  private static final Pattern LONG = Pattern.compile("-?\\d{1,18}");

  private Attributes() {}

  static Map<String, AttributeValue> key(String pk, String sk) {
    return of(Map.of("pk", pk, "sk", sk));
  }

  static Map<String, AttributeValue> of(Map<String, Object> plain) {
    var attributes = new HashMap<String, AttributeValue>();
    plain.forEach((name, value) -> attributes.put(name, attribute(value)));
    return attributes;
  }

  static Item item(Map<String, AttributeValue> attributes) {
    var plain = new HashMap<String, Object>();
    attributes.forEach((name, value) -> plain.put(name, plain(value)));
    return new Item(plain);
  }

  private static AttributeValue attribute(Object value) {
    if (value instanceof String text) {
      return AttributeValue.fromS(text);
    } else if (value instanceof Long number) {
      return AttributeValue.fromN(number.toString());
    } else if (value instanceof Boolean flag) {
      return AttributeValue.fromBool(flag);
    } else if (value instanceof byte[] bytes) {
      return AttributeValue.fromB(SdkBytes.fromByteArray(bytes));
    }
    return value instanceof Item.Data data ? attribute(data.encoded()) : (AttributeValue) value;
  }

  private static Object plain(AttributeValue value) {
    if (value.s() != null) {
      return value.s();
    } else if (value.n() != null && LONG.matcher(value.n()).matches()) {
      return Long.parseLong(value.n());
    }
    return value.b() != null ? value.b().asByteArray() : value;
  }
}
