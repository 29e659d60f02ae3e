package io.hpmon.testing;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;

/** Puts code around every call to an interface. */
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
