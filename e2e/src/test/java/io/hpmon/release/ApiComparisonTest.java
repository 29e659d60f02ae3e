package io.hpmon.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each row compiles a small class before and after a change, and compares the two. */
class ApiComparisonTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          public class A { public void m() {} } | public class A {} | A.m METHOD_REMOVED
          public class A { protected void m() {} } | public class A { void m() {} } | A.m METHOD_LESS_ACCESSIBLE
          public class A { public int f; } | public class A { public long f; } | A.f FIELD_TYPE_CHANGED
          public class A {} | class A {} | A CLASS_LESS_ACCESSIBLE
          public class A {} | public final class A {} | A CLASS_NOW_NOT_EXTENDABLE
          public class A { public static class B {} } | public class A {} | A$B CLASS_REMOVED
          public class A { public static class B {} } | public class A { static class B {} } | A$B CLASS_LESS_ACCESSIBLE
          public class A implements Cloneable {} | public class A {} | A INTERFACE_REMOVED
          public enum A { X, Y } | public enum A { X } | A.Y FIELD_REMOVED
          public record A(int x) {} | public record A(int x, int y) {} | A.new CONSTRUCTOR_REMOVED
          public interface A {} | public interface A { void m(); } | A.m METHOD_ADDED_TO_INTERFACE
          public interface A { default void m() {} } | public interface A { void m(); } | A.m METHOD_NOW_ABSTRACT
          public interface A { void m(); } | public interface A { void m() throws Exception; } | A.m METHOD_NOW_THROWS_CHECKED_EXCEPTION
          public interface A { List<Long> m(); } | public interface A { List<String> m(); } | A.m METHOD_RETURN_TYPE_GENERICS_CHANGED
          public interface A { void m(List<Long> x); } | public interface A { void m(List<String> x); } | A.m METHOD_PARAMETER_GENERICS_CHANGED
          public class A { public void m() {} } | public class A { public final void m() {} } | A.m METHOD_NOW_FINAL
          public interface A { static void m() {} } | public interface A extends B {} interface B { static void m() {} } | A.m METHOD_REMOVED
          public interface A {} | public interface A extends B {} interface B { void m(); } | A METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE
          public class A { public void m() {} } | @Internal public class A {} | A.m METHOD_REMOVED
          public class A { @Internal public void m(int x) {} public void m() {} } | public class A {} | A.m METHOD_REMOVED
          public interface A { @Internal default void m() {} } | public interface A { @Internal void m(); } | A.m METHOD_NOW_ABSTRACT
          public interface A { class S extends B {} @Internal class B implements A {} } | public interface A { class S extends B {} @Internal class B {} } | A$S INTERFACE_REMOVED
          public interface A {} | public interface A { @Internal void m(); } | A.m METHOD_ADDED_TO_INTERFACE
          """)
  void aBreakIsNamed(String before, String after, String expected) throws IOException {
    assertThat(compare(before, after).breaks()).contains(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          public class A {} | public class A { public int f; public void m() {} public class B {} }
          public enum A { X } | public enum A { W, X }
          public interface A { void m(); } | public interface A { void m(); default void n() {} static void o() {} }
          public interface A { void m(); } | public interface A { @Deprecated default void m() {} }
          public record A(int x) {} | public record A(int x, int y) { public A(int x) { this(x, 0); } }
          public record A(int x) {} | public record A(int x) implements B {} interface B { int x(); }
          public class A { public void m() {} } | @Deprecated public class A { @Deprecated public void m() {} }
          public final class A { public void m() {} } | public final class A extends B {} abstract class B { public void m() {} }
          public final class A { public void m() {} } | public final class A extends B.C {} class B { public static class C { public final void m() {} } }
          public class A { public List<Long> m(List<Long> x) { return x; } } | public class A extends B {} class B { public List<Long> m(List<Long> x) { return x; } }
          public record A(List<Long> x) {} | public record A(List<Long> x, List<Long> y) { public A(List<Long> x) { this(x, x); } }
          public interface A { <T> List<T> m(List<T> x); } | public interface A extends B {} interface B { <T> List<T> m(List<T> x); }
          class A { public record B(int x) {} } | class A {}
          public class A { void m() {} } | public class A {}
          @Internal public class A { public class B {} } | class A {}
          public class A { @Internal public int f; @Internal public A(int x) {} @Internal public void m() {} } | public class A {}
          public interface A { @Internal default void m() {} } | public interface A {}
          public record A(List<B> x) { @Internal public class B {} } | public record A(List<C> x) { @Internal public class C {} }
          public class A { public void m(B x) {} @Internal public class B {} } | public class A {}
          public class A implements B {} @Internal interface B {} | public class A implements C {} @Internal interface C {}
          public class A extends B {} @Internal class B { public void m() {} } | public class A extends C {} @Internal class C { public void n() {} }
          public class A { public static class S extends B {} @Internal public static class B { public int f; public void m() {} } } | public class A { public static class S extends B {} @Internal public static class B {} }
          public interface A { @Internal default void m() {} class S extends B {} @Internal class B implements A { public void m() {} } } | public interface A { class S extends C {} @Internal interface I { void m(); } @Internal class C implements A, I { public void m() {} } }
          """)
  void aCompatibleChangePasses(String before, String after) throws IOException {
    assertThat(compare(before, after).breaks()).isEmpty();
  }

  @Test
  void aNewlyPublicTypeMustBeInternalOrOffered() throws IOException {
    ApiComparison api =
        compare(
            "public class A { class Opened {} @Internal public class Unmarked {} }",
            """
            public class A {
              public class Opened {}
              public class Unmarked {}
              public class Added {}
              public class Offered { public class Nested {} }
              @Internal public class Marked { public class Nested {} }
              class Hidden { public class Nested {} }
            }
            """);
    assertThat(api.undeclared(Set.of("A$Offered")))
        .containsExactlyInAnyOrder("A$Opened", "A$Unmarked", "A$Added");
  }

  private ApiComparison compare(String before, String after) throws IOException {
    return new ApiComparison(jar("before", before), List.of(jar("after", after)));
  }

  private Path jar(String name, String code) throws IOException {
    Path classes = Files.createDirectory(folder.resolve(name));
    Path source =
        Files.writeString(
            folder.resolve("A.java"), "import io.hpmon.Internal; import java.util.List; " + code);
    Path jar = folder.resolve(name + ".jar");
    run("javac", "-proc:none", "-d", classes.toString(), source.toString());
    run("jar", "cf", jar.toString(), "-C", classes.toString(), ".");
    return jar;
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
