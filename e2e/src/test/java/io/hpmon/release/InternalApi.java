package io.hpmon.release;

import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.CtMember;
import javassist.NotFoundException;

/** Tells which public types and members are not offered to other programs. */
final class InternalApi {
  static final String ANNOTATION = "io.hpmon.Internal";

  /** A class in a JVM signature, such as {@code Lio/hpmon/model/Alert;}. */
  private static final Pattern CLASS_NAME = Pattern.compile("L([\\w/$]+)[;<]");

  private InternalApi() {}

  static boolean includes(CtClass type) {
    return withEnclosingTypes(type).anyMatch(one -> one.hasAnnotation(ANNOTATION));
  }

  /**
   * A member that takes or returns an internal type is internal too, even without the annotation,
   * because no program can use it without that type.
   */
  static boolean includes(CtMember member) {
    String signature =
        Objects.requireNonNullElse(member.getGenericSignature(), member.getSignature());
    ClassPool classes = member.getDeclaringClass().getClassPool();
    return member.hasAnnotation(ANNOTATION)
        || CLASS_NAME
            .matcher(signature)
            .results()
            .map(match -> classes.getOrNull(match.group(1).replace('/', '.')))
            .anyMatch(type -> type != null && includes(type));
  }

  static Stream<CtClass> withEnclosingTypes(CtClass type) {
    try {
      CtClass outer = type.getDeclaringClass();
      return Stream.concat(
          Stream.of(type), outer == null ? Stream.empty() : withEnclosingTypes(outer));
    } catch (NotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
