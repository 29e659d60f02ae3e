package io.hpmon.release;

import static io.hpmon.release.InternalApi.withEnclosingTypes;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AbstractModifier;
import japicmp.model.AccessModifier;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiChangeStatus;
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
import javassist.CtMember;
import javassist.CtMethod;
import javassist.Modifier;
import javassist.NotFoundException;

/** Compares the public types of a release with today's, using japicmp. */
final class ApiComparison {
  private final List<JApiClass> types;

  ApiComparison(Path released, List<Path> today) {
    var options = new JarArchiveComparatorOptions();
    options.setAccessModifier(AccessModifier.PROTECTED);
    // With a single class path, a released class would get today's version of its superclass.
    options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
    options.setOldClassPath(withLibraries(List.of(released)));
    options.setNewClassPath(withLibraries(today));
    types = new JarArchiveComparator(options).compare(archives(List.of(released)), archives(today));
  }

  /** Each change that stops a program built on the release from linking or compiling. */
  List<String> breaks() {
    return types.stream()
        .filter(type -> usable(type.getOldClass()))
        .flatMap(ApiComparison::breaksOf)
        .toList();
  }

  /**
   * The types that other programs can use today and could not use in the release, other than those
   * in {@code offered} and the types nested in them.
   */
  List<String> undeclared(Set<String> offered) {
    return types.stream()
        .filter(type -> usable(type.getNewClass()) && !usable(type.getOldClass()))
        .map(type -> type.getNewClass().orElseThrow())
        .filter(type -> withEnclosingTypes(type).map(CtClass::getName).noneMatch(offered::contains))
        .map(CtClass::getName)
        .filter(name -> !name.equals(InternalApi.ANNOTATION))
        .toList();
  }

  private static Stream<String> breaksOf(JApiClass type) {
    var parts = new LinkedHashMap<JApiCompatibility, String>();
    parts.put(type, "");
    if (!hadInternalSuperclass(type)) {
      parts.put(type.getSuperclass(), "");
    }
    type.getInterfaces().stream()
        .filter(
            one ->
                one.getChangeStatus() != JApiChangeStatus.REMOVED
                    || !InternalApi.includes(one.getCtClass()))
        .forEach(one -> parts.put(one, ""));
    type.getGenericTemplates().forEach(one -> parts.put(one, ""));
    type.getFields().stream()
        .filter(one -> !internal(one.getOldFieldOptional()))
        .forEach(one -> parts.put(one, "." + one.getName()));
    type.getConstructors().stream()
        .filter(one -> !internal(one.getOldConstructor()))
        .flatMap(ApiComparison::partsOf)
        .forEach(part -> parts.put(part, ".new"));
    for (JApiMethod method : type.getMethods()) {
      // An internal method that becomes abstract still breaks every implementation of its type.
      boolean mayChange = internal(method.getOldMethod()) && !nowAbstract(method);
      if (!mayChange && !inheritedUnchanged(method)) {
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
                    .filter(change -> !harmless(change, type))
                    .map(change -> type.getFullyQualifiedName() + parts.get(part) + " " + change));
  }

  private static boolean hadInternalSuperclass(JApiClass type) {
    return type.getSuperclass().getOldSuperclass().filter(InternalApi::includes).isPresent();
  }

  private static boolean internal(Optional<? extends CtMember> member) {
    return member.filter(InternalApi::includes).isPresent();
  }

  private static boolean nowAbstract(JApiMethod method) {
    return method
        .getAbstractModifier()
        .hasChangedFromTo(AbstractModifier.NON_ABSTRACT, AbstractModifier.ABSTRACT);
  }

  /** japicmp reports a method that moved to a superinterface as removed, but it still works. */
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
  private static boolean harmless(JApiCompatibilityChangeType change, JApiClass type) {
    return switch (change) {
      case METHOD_NEW_DEFAULT, METHOD_ABSTRACT_NOW_DEFAULT -> true;
      case METHOD_NOW_FINAL -> Modifier.isFinal(type.getOldClass().orElseThrow().getModifiers());
      case METHOD_REMOVED_IN_SUPERCLASS, FIELD_REMOVED_IN_SUPERCLASS -> hadInternalSuperclass(type);
      // A class that is not abstract only compiles if it has or inherits the new method.
      case METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE, METHOD_ABSTRACT_ADDED_IN_SUPERCLASS ->
          !Modifier.isAbstract(type.getNewClass().orElseThrow().getModifiers());
      default -> false;
    };
  }

  /** Whether another program may use the type: it exists, is visible, and is not internal. */
  private static boolean usable(Optional<CtClass> type) {
    return type.isPresent()
        && !InternalApi.includes(type.get())
        && withEnclosingTypes(type.get())
            .map(CtClass::getModifiers)
            .allMatch(flags -> Modifier.isPublic(flags) || Modifier.isProtected(flags));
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
