package io.hpmon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hpmon.support.Json;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutesCommandTest {
  private static final String ROUTES =
      """
      {"routes": [
        {"name": "oncall", "to": "pagerduty", "url": "https://127.0.0.1/SECRET", "routingKey": "SECRET"},
        {"name": "équipe", "to": "slack", "url": "https://127.0.0.1/a/SECRET", "match": {"team": ["vision"]}},
        {"name": "plans", "to": "alertmanager", "url": "http://127.0.0.1/SECRET", "allowHttp": true, "match": {"type": ["reservation.*"]}},
        {"name": "quiet", "to": "webhook", "url": "https://127.0.0.1/?SECRET", "authorization": "Bearer SECRET", "match": {"attention": ["digest"]}}
      ]}
      """;

  @TempDir private Path folder;

  private CommandResult check(String text, Charset charset, String output) throws IOException {
    CommandResult run =
        CommandResult.of(
            "routes",
            "check",
            Files.writeString(folder.resolve("routes.json"), text, charset),
            "--output",
            output);
    assertThat(run.out() + run.err()).doesNotContain("SECRET", "127.0.0.1");
    return run;
  }

  @Test
  void aValidFileShowsItsRoutesAndWhereSampleAlertsWouldGo() throws IOException {
    CommandResult text = check(ROUTES, UTF_8, "text");
    assertThat(text.code()).isZero();
    assertThat(text.out())
        .containsPattern("oncall +pagerduty +attention is page\\R")
        .containsPattern("A node is repaired .* quiet\\R");

    String team = "équipe (if team is vision)";
    assertThat(Json.parse(check(ROUTES, UTF_8, "json").out()).children("samples"))
        .extracting(
            one -> one.text("type"),
            one -> one.text("attention"),
            one -> one.fields().get("routes"))
        .contains(
            tuple("reservation.expiring", "tell", List.of(team, "plans")),
            tuple("reservation.expiring", "page", List.of("oncall", team, "plans")),
            tuple("cluster.failed", "page", List.of("oncall", team)),
            tuple("monitor.blind", "page", List.of("oncall")));
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true"})
  void aFileSavedOnWindowsGivesTheSameResult(String charset, boolean mark) throws IOException {
    assertThat(
            check(
                (mark ? "\ufeff" : "") + ROUTES.replace("\n", "\r\n"),
                Charset.forName(charset),
                "text"))
        .isEqualTo(check(ROUTES, UTF_8, "text"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "routingKey|routing_key|route oncall, routing_key: no such field",
        "true|false|route plans, url: it must be https",
        "/a/|:99999/|route équipe, url: its port must be",
        "[\"vision\"]|\"vision\"|route équipe, match.team: it must be a list",
        "Bearer|Bearer\\n|route quiet, authorization: it must be one line",
        "\"name\": \"plans\",|''|route 3, name: it is missing",
        "plans|oncall|route oncall, name: two routes have it",
        "\"SECRET\"|SECRET|not valid JSON at line 2"
      })
  void anErrorNamesTheRouteAndTheField(String right, String wrong, String error)
      throws IOException {
    for (String output : List.of("text", "json")) {
      check(ROUTES.replace(right, wrong), UTF_8, output)
          .assertFailedWith("routes.json is not valid", error);
    }
  }

  @Test
  void whatCannotWorkIsAWarningAndNoError() throws IOException {
    CommandResult run = check(ROUTES.replace("vision", "vision,speech"), UTF_8, "json");
    assertThat(run.code()).isZero();
    assertThat(run.err().lines())
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .startsWith("Warning: route oncall, routingKey: it has 6 characters"),
            line ->
                assertThat(line)
                    .startsWith(
                        "Warning: route équipe, match.team: no team can be called vision,speech"));
    assertThat((List<?>) Json.parse(run.out()).fields().get("warnings")).hasSize(2);
  }

  @Test
  void everyInvalidRouteIsNamedAtOnce() throws IOException {
    check(ROUTES.replace("https", "http"), UTF_8, "text")
        .assertFailedWith("route oncall, url", "route équipe, url", "route quiet, url");
  }

  @Test
  void aFileThatIsMissingTooLargeOrNotUnicodeSaysSo() throws IOException {
    CommandResult.of("routes", "check", folder.resolve("none.json"))
        .assertFailedWith("cannot read", "none.json");
    check(ROUTES + " ".repeat(65_536), UTF_8, "text").assertFailedWith("over 64 KiB");
    check(ROUTES, Charset.forName("windows-1252"), "text").assertFailedWith("line 3", "not UTF-8");
  }
}
