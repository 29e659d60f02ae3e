package io.hpmon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.view.Terminal;
import io.hpmon.support.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;

/** One run of the command line, in this process. */
record CommandResult(int code, String out, String err) {
  static CommandResult of(Object... arguments) {
    return of(false, arguments);
  }

  static CommandResult of(boolean colour, Object[] arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    int code =
        Hpmon.run(
            new Terminal(new PrintWriter(out), new PrintWriter(err), colour, colour),
            Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    return new CommandResult(code, out.toString(), err.toString());
  }

  List<String> alerts() {
    return Json.parse(out).children("alerts").stream()
        .map(event -> event.text("type") + " " + event.child("data").text("state"))
        .toList();
  }

  void assertFailedWith(String... words) {
    assertThat(code).isEqualTo(3);
    assertThat(err.lines()).singleElement().asString().startsWith("hpmon: ").contains(words);
  }
}
