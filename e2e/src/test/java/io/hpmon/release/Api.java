package io.hpmon.release;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AccessModifier;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChange;
import japicmp.model.JApiCompatibilityChangeType;
import japicmp.model.JApiMethod;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javassist.CtClass;
import javassist.CtMethod;
import javassist.Modifier;
import javassist.NotFoundException;

/** The public types of two versions, side by side. */
final class Api {
  private static final String INTERNAL = "io.hpmon.Internal";

  private final List<JApiClass> types;

  Api(Path released, List<Path> today) {
    var options = new JarArchiveComparatorOptions();
    options.setAccessModifier(AccessModifier.PROTECTED);
    // Apart, or a released class would be given today's superclass.
    options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
    options.setOldClassPath(withLibraries(List.of(released)));
    options.setNewClassPath(withLibraries(today));
    types = new JarArchiveComparator(options).compare(archives(List.of(released)), archives(today));
  }

  /** Each change that stops a program built on the release from linking or compiling. */
  List<String> breaks() {
    return types.stream()
        .filter(type -> visible(type.getOldClass()))
        .flatMap(Api::breaksOf)
        .toList();
  }

  /** The newly public types that are neither internal nor offered, nor nested in one that is. */
  List<String> undeclared(Set<String> offered) {
    return types.stream()
        .filter(type -> visible(type.getNewClass()) && !visible(type.getOldClass()))
        .map(type -> type.getNewClass().orElseThrow())
        .filter(
            type ->
                outwards(type)
                    .noneMatch(
                        one -> one.hasAnnotation(INTERNAL) || offered.contains(one.getName())))
        .map(CtClass::getName)
        .filter(name -> !name.equals(INTERNAL))
        .toList();
  }

  private static Stream<String> breaksOf(JApiClass type) {
    var parts = new LinkedHashMap<JApiCompatibility, String>();
    parts.put(type, "");
    parts.put(type.getSuperclass(), "");
    type.getInterfaces().forEach(one -> parts.put(one, ""));
    type.getGenericTemplates().forEach(one -> parts.put(one, ""));
    type.getFields().forEach(one -> parts.put(one, "." + one.getName()));
    type.getConstructors().forEach(one -> partsOf(one).forEach(part -> parts.put(part, ".new")));
    for (JApiMethod method : type.getMethods()) {
      if (!inheritedUnchanged(method)) {
        partsOf(method).forEach(part -> parts.put(part, "." + method.getName()));
        parts.put(method.getReturnType(), "." + method.getName());
      }
    }
    return parts.keySet().stream()
        .flatMap(
            part ->
                part.getCompatibilityChanges().stream()
                    .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
                    .map(JApiCompatibilityChange::getType)
                    .filter(change -> !harmless(change, type.getOldClass().orElseThrow()))
                    .map(change -> type.getFullyQualifiedName() + parts.get(part) + " " + change));
  }

  /** japicmp follows a method to a superclass, but not to a superinterface. */
  private static boolean inheritedUnchanged(JApiMethod method) {
    CtMethod was = method.getOldMethod().orElse(null);
    CtClass owner = method.getjApiClass().getNewClass().orElse(null);
    if (was == null || owner == null || method.getNewMethod().isPresent()) {
      return false;
    }
    try {
      CtMethod now = owner.getMethod(was.getName(), was.getSignature());
      return !Modifier.isStatic(now.getModifiers())
          && now.getModifiers() == was.getModifiers()
          && Objects.equals(now.getGenericSignature(), was.getGenericSignature())
          && names(now.getExceptionTypes()).equals(names(was.getExceptionTypes()));
    } catch (NotFoundException e) {
      return false;
    }
  }

  private static List<String> names(CtClass[] types) {
    return Stream.of(types).map(CtClass::getName).sorted().toList();
  }

  private static Stream<JApiCompatibility> partsOf(JApiBehavior member) {
    return Stream.of(List.of(member), member.getParameters(), member.getGenericTemplates())
        .flatMap(List::stream);
  }

  /** japicmp counts these as breaks, though every caller and implementation still works. */
  private static boolean harmless(JApiCompatibilityChangeType change, CtClass released) {
    return switch (change) {
      case METHOD_NEW_DEFAULT, METHOD_ABSTRACT_NOW_DEFAULT -> true;
      case METHOD_NOW_FINAL -> Modifier.isFinal(released.getModifiers());
      default -> false;
    };
  }

  private static boolean visible(Optional<CtClass> type) {
    return type.isPresent()
        && outwards(type.get())
            .map(CtClass::getModifiers)
            .allMatch(flags -> Modifier.isPublic(flags) || Modifier.isProtected(flags));
  }

  /** A type, and those that it is nested in. */
  private static Stream<CtClass> outwards(CtClass type) {
    try {
      CtClass outer = type.getDeclaringClass();
      return Stream.concat(Stream.of(type), outer == null ? Stream.empty() : outwards(outer));
    } catch (NotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  private static List<String> withLibraries(List<Path> jars) {
    return Stream.concat(
            jars.stream().map(Path::toString),
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1)))
        .toList();
  }

  private static List<JApiCmpArchive> archives(List<Path> jars) {
    return jars.stream().map(jar -> new JApiCmpArchive(jar.toFile(), "1")).toList();
  }
}
