package io.hpmon.aws.dynamodb;

import io.hpmon.poll.table.WriteCondition;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A write condition as a DynamoDB expression. The SDK needs null for each part that is empty. */
final class ConditionExpression {
  private final Map<String, String> names = new HashMap<>();
  private final Map<String, Object> values = new HashMap<>();
  private final String text;

  ConditionExpression(WriteCondition condition) {
    text = expression(condition);
  }

  @Nullable String text() {
    return text.isEmpty() ? null : text;
  }

  @Nullable Map<String, String> names() {
    return names.isEmpty() ? null : names;
  }

  @Nullable Map<String, AttributeValue> values() {
    return values.isEmpty() ? null : Attributes.of(values);
  }

  private String expression(WriteCondition condition) {
    if (condition instanceof WriteCondition.Is is) {
      return is.value() == null
          ? "attribute_not_exists(" + name(is.attribute()) + ")"
          : name(is.attribute()) + " = " + value(is.value());
    } else if (condition instanceof WriteCondition.NotAfter notAfter) {
      String name = name(notAfter.attribute());
      return "(NOT attribute_type(%s, %s) OR %s <= %s)"
          .formatted(name, value("N"), name, value(notAfter.now().toEpochMilli()));
    } else if (condition instanceof WriteCondition.Either either) {
      return "(" + expression(either.one()) + " OR " + expression(either.other()) + ")";
    }
    return ((WriteCondition.All) condition)
        .parts().stream().map(this::expression).collect(Collectors.joining(" AND "));
  }

  private String name(String attribute) {
    names.put("#" + attribute, attribute);
    return "#" + attribute;
  }

  private String value(Object value) {
    String placeholder = ":v" + values.size();
    values.put(placeholder, value);
    return placeholder;
  }
}
