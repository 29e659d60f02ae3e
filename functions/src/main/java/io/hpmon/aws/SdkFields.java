package io.hpmon.aws;

import io.hpmon.Internal;
import software.amazon.awssdk.core.SdkField;
import software.amazon.awssdk.core.SdkPojo;

/** Converts between SDK classes that have the same fields but no common type. */
@Internal
public final class SdkFields {
  private SdkFields() {}

  /** Sets each field of {@code builder} that {@code source} has under the same name. */
  public static <B extends SdkPojo> B copy(SdkPojo source, B builder) {
    for (SdkField<?> field : source.sdkFields()) {
      builder.sdkFields().stream()
          .filter(target -> target.memberName().equals(field.memberName()))
          .forEach(target -> target.set(builder, field.getValueOrDefault(source)));
    }
    return builder;
  }
}
