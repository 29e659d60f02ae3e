package io.hpmon.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Compares text with a file under src/test/resources that someone has read and approved. */
public final class Approved {
  private Approved() {}

  public static void verify(String name, String actual) throws IOException {
    Path approved = Path.of("src/test/resources", name);
    Path received = Path.of("target", name);
    Files.writeString(received, actual);
    assertThat(approved).as("if %s is right, copy it here", received).exists();
    assertThat(actual.lines())
        .as("if %s is right, copy it to %s", received, approved)
        .containsExactlyElementsOf(Files.readAllLines(approved));
  }
}
