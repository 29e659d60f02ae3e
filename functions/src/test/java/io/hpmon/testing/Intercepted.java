package io.hpmon.testing;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;

/**
 * Wraps an object so that a test can watch, change or fail each call to its interface. Calls are
 * identified by the method's name as a string, so the compiler does not notice when that method is
 * renamed.
 */
public final class Intercepted {
  public interface Call {
    Object proceed() throws Exception;
  }

  public interface Around {
    Object call(String method, Object[] arguments, Call real) throws Exception;
  }

  private Intercepted() {}

  public static <T> T of(Class<T> type, T target, Around around) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) ->
                around.call(
                    method.getName(),
                    arguments,
                    () -> {
                      try {
                        return method.invoke(target, arguments);
                      } catch (InvocationTargetException e) {
                        if (e.getCause() instanceof Error error) {
                          throw error;
                        }
                        throw (Exception) e.getCause();
                      }
                    })));
  }
}
