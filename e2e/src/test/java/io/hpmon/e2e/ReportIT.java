package io.hpmon.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import io.hpmon.cli.report.Report;
import io.hpmon.cli.source.DemoAccount;
import io.hpmon.cli.source.EmbeddedMonitor;
import io.hpmon.cli.source.Observation;
import io.hpmon.lambda.Settings;
import io.hpmon.model.Scope;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Loopback;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The report in headless Chromium. Screenshots are left in target/. */
@Tag("browser")
class ReportIT {
  /**
   * The report has no script of its own, so this outer page loads it in an iframe and measures it.
   */
  private static final String FRAME =
      """
      <body style="margin:0"><iframe src="/report" style="width:%dpx;height:3400px;border:0" onload="
        const page = this.contentDocument, view = this.contentWindow;
        const shown = page.documentElement.offsetHeight;
        page.querySelectorAll('details').forEach(folded => folded.open = true);
        const labels = [...page.querySelector('.axis').children].map(text => text.getBoundingClientRect()).filter(box => box.width);
        const drawn = bars => [...page.querySelectorAll(bars)].filter(bar => bar.getBoundingClientRect().width > 0).length;
        document.title = JSON.stringify({
          shown, overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
          page: view.getComputedStyle(page.body).backgroundColor,
          bars: drawn('svg:not(.bar) :is(rect.running, rect.scheduled)'),
          moneyBars: drawn('svg.bar rect.used'),
          collisions: labels.filter((box, index) => index && box.left < labels[index - 1].right).length,
          broken: [...page.querySelectorAll('td span:not(.long)')].flatMap(cell => [...cell.textContent.matchAll(/[\\w.]{2,32}(?![\\w.])/g)].filter(word => {
          const range = page.createRange();
          range.setStart(cell.firstChild, word.index);
          range.setEnd(cell.firstChild, word.index + word[0].length);
          return range.getClientRects().length > 1;
        })).length,
        changes: Math.min(9999, ...[...page.querySelectorAll('td[data-heading=Changes]')].map(cell => cell.offsetWidth)),
        injected: page.querySelectorAll('img, script').length });
        page.querySelectorAll('details').forEach(folded => folded.open = false)"></iframe>\
      """;

  private final List<String> requests = new CopyOnWriteArrayList<>();

  private static EmbeddedMonitor monitor() {
    return new EmbeddedMonitor(new Settings(Map.of()), mail -> {});
  }

  @ParameterizedTest
  @CsvSource({"375,dark", "1100,light"})
  void theDemoFitsAndFollowsTheColourScheme(int width, String scheme, @TempDir Path profile)
      throws Exception {
    Document page =
        measure(
            Report.html(monitor().play(new DemoAccount(FakeTime.START), FakeTime.START)),
            "demo",
            width,
            scheme,
            profile);
    assertThat(page.fields())
        .containsEntry("bars", 6)
        .containsEntry("page", scheme.equals("dark") ? "rgb(16, 20, 27)" : "rgb(245, 246, 248)");
    assertThat(page.integer("moneyBars")).as("of clusters, teams and six months").isGreaterThan(7);
  }

  @ParameterizedTest
  @CsvSource({"375,light", "1100,dark"})
  void manyPlansWithLongAndHostileNamesStayReadable(int width, String scheme, @TempDir Path profile)
      throws Exception {
    var builder = new AccountBuilder(Template.HOME);
    for (int index = 0; index < 250; index++) {
      Instant start = FakeTime.START.plus(Duration.ofDays(index % 50 - 20));
      String name =
          index == 0
              ? "\"><img src=/leak>"
              : index % 10 == 0 ? "n".repeat(60) + index : "plan-" + index;
      builder.plan(
          name,
          start.isAfter(FakeTime.START) ? "Scheduled" : "Active",
          start,
          start.plus(Duration.ofDays(21 + index % 17)));
    }
    Document page =
        measure(
            Report.html(monitor().saved(Map.of(Template.HOME, builder.account), FakeTime.START)),
            "many",
            width,
            scheme,
            profile);
    assertThat(page.integer("bars")).isEqualTo(250);
    assertThat(page.integer("shown")).as("the height with the rest folded away").isLessThan(8000);
  }

  @Test
  void twoScopesAndATimeZoneBreakNoWordAndLeaveRoomForChanges(@TempDir Path profile)
      throws Exception {
    Observation demo =
        new EmbeddedMonitor(
                Settings.ofParameters(Map.of("TimeZone", "America/Los_Angeles")), mail -> {})
            .play(new DemoAccount(FakeTime.START), FakeTime.START);
    var other = new Scope("222233334444", "ap-southeast-2");
    var states = new ArrayList<>(demo.states());
    states.addAll(
        monitor()
            .saved(
                Map.of(
                    other,
                    new AccountBuilder(other)
                        .plan("q1", "Active", FakeTime.at("-9d"), FakeTime.at("20d"))
                        .plan("q2", "Scheduled", FakeTime.at("20d"), FakeTime.at("90d"))
                        .cluster("lab", "InService", "q1")
                        .quota("vision", "lab", "UpdateFailed")
                        .account),
                FakeTime.START)
            .states());
    String html =
        Report.html(
            new Observation(
                demo.origin(),
                demo.now(),
                demo.zone(),
                states,
                List.of(),
                List.of(),
                demo.recent(),
                demo.ledger()));
    assertThat(html).contains("0 from 21 Mar 08:00, 128 from 21 Mar 09:00");
    Document page = measure(html, "scopes", 1100, "light", profile);
    assertThat(page.integer("broken")).isZero();
    assertThat(page.integer("changes")).isBetween(280, 600);
  }

  private Document measure(String html, String name, int width, String scheme, Path profile)
      throws Exception {
    HttpHandler pages =
        exchange -> {
          requests.add(exchange.getRequestURI().getPath());
          byte[] body =
              (exchange.getRequestURI().getPath().equals("/report")
                      ? html
                      : FRAME.replace("%d", String.valueOf(width)))
                  .getBytes(UTF_8);
          exchange.getResponseHeaders().set("Content-Type", "text/html; charset=utf-8");
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        };
    try (var server = new Loopback(pages)) {
      var command =
          new ArrayList<>(
              List.of(
                  System.getenv().getOrDefault("CHROMIUM", "chromium"),
                  "--headless",
                  "--disable-gpu",
                  "--disable-quic",
                  "--no-first-run",
                  "--disable-background-networking",
                  "--disable-component-update",
                  "--disable-sync",
                  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                  "--user-data-dir=" + profile,
                  "--blink-settings=preferredColorScheme=" + (scheme.equals("dark") ? 0 : 1),
                  "--window-size=" + width + ",3200",
                  "--dump-dom",
                  "--screenshot="
                      + Path.of("target/report-" + name + "-" + scheme + ".png").toAbsolutePath(),
                  server.url() + "/"));
      // Chromium will not start as root with its sandbox on.
      if (System.getProperty("user.name").equals("root")) {
        command.add(1, "--no-sandbox");
      }
      Path dom = Path.of("target/report-dom.html");
      Process browser =
          new ProcessBuilder(command)
              .redirectOutput(dom.toFile())
              .redirectError(Path.of("target/chromium.log").toFile())
              .start();
      try {
        assertThat(browser.waitFor(2, TimeUnit.MINUTES)).as("Chromium ended").isTrue();
      } finally {
        browser.destroyForcibly();
      }
      Matcher title = Pattern.compile("<title>(.*)</title>").matcher(Files.readString(dom));
      assertThat(title.find()).as("the frame measured the page; see target/chromium.log").isTrue();
      Document page = Json.parse(title.group(1));
      assertThat(page.fields())
          .containsEntry("overflow", 0)
          .containsEntry("collisions", 0)
          .containsEntry("injected", 0);
      assertThat(requests).isSubsetOf("/", "/report", "/favicon.ico");
      return page;
    }
  }
}
