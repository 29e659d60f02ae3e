package io.hpmon.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.HistoryViews;
import io.hpmon.cli.view.Table;
import io.hpmon.cli.view.Views;
import io.hpmon.model.Fields;
import io.hpmon.model.Holding;
import io.hpmon.model.OpenCondition;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.Severity;
import io.hpmon.model.Text;
import io.hpmon.model.Transition;
import io.hpmon.model.Usage;
import io.hpmon.model.Words;
import io.hpmon.support.Batches;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One HTML page with no script and no outside request. The template engine escapes every value. */
public final class Report {
  /** Beyond these, the rest folds away, so that a large account still starts with what matters. */
  private static final int PLANS_PER_CHART = 12;

  private static final int ROWS_SHOWN = 6;
  private static final int TRANSITIONS = 200;

  record Chart(List<Timeline.Row> rows) {}

  record Entry(String heading, String text, String tone) {
    /** A cell of one word stays on one line, and only a word too long for any column is broken. */
    String wrap() {
      return text.matches(".*\\S{33}.*") ? " long" : text.contains(" ") ? "" : " word";
    }

    /** A long path may break after each of its dots. */
    List<String> parts() {
      return wrap().equals(" long") ? List.of(text.split("(?<=\\.)(?=[A-Z])", -1)) : List.of(text);
    }
  }

  record Line(List<Entry> cells) {}

  record Part(List<String> headings, List<Line> lines) {}

  record Section(
      String title, String ifEmpty, @Nullable Part first, @Nullable Part rest, int restCount) {}

  private Report() {}

  public static String html(Observation seen) {
    var axis = new Axis(seen.now());
    List<Holding> holdings = Holding.in(seen.states());
    List<Timeline.Row> rows = Timeline.rows(seen, holdings);
    List<Chart> charts = Batches.of(rows, PLANS_PER_CHART).stream().map(Chart::new).toList();
    List<UseChart> use = UseChart.of(seen.ledger().get(), seen.now());
    var page =
        new Fields()
            .put(
                "asOf",
                DateTimeFormatter.ofPattern("d MMMM uuuu, HH:mm 'UTC'", Locale.US)
                    .format(seen.now().atZone(ZoneOffset.UTC)))
            .put("origin", seen.origin())
            .put(
                "scopes",
                seen.states().size() == 1
                    ? seen.states().get(0).scope().id()
                    : Words.count(seen.states().size(), "scope"))
            .put("lead", lead(seen, holdings))
            .put("caveats", caveats(seen))
            .put("today", axis.x(seen.now()))
            .put("ticks", axis.ticks())
            .put("firstChart", charts.isEmpty() ? null : charts.get(0))
            .put("moreCharts", charts.stream().skip(1).toList())
            .put("morePlans", rows.size() > PLANS_PER_CHART ? rows.size() - PLANS_PER_CHART : null)
            .put("availability", Availability.of(holdings, axis))
            .put("useTicks", UseChart.ticks(seen.now()))
            .put("use", use.stream().limit(PLANS_PER_CHART).toList())
            .put("moreUse", use.stream().skip(PLANS_PER_CHART).toList())
            .put("moreUseCount", use.size() > PLANS_PER_CHART ? use.size() - PLANS_PER_CHART : null)
            .put("sections", sections(seen));
    try (Reader template = resource("page")) {
      return Mustache.compiler()
          .withFormatter(value -> Text.line(String.valueOf(value)))
          .withLoader(Report::resource)
          .compile(template)
          .execute(page.toMap());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Section> sections(Observation seen) {
    var views = new Views(seen);
    // First sightings would bury the changes.
    List<Transition> recent =
        seen.recent().get().stream()
            .filter(one -> one.from() != null || String.valueOf(one.to()).endsWith("Failed"))
            .limit(TRANSITIONS)
            .toList();
    return List.of(
        section(views.conditions().hiding("Type"), "Nothing is open."),
        section(views.renewals(), "No plan ends within 57 days."),
        section(views.usage(), "No reservation is running."),
        section(views.quotasAgainstCapacity(), "No cluster has an enabled quota."),
        section(
            new HistoryViews(seen.zone(), seen.states().size() > 1)
                .transitions("Recent transitions", recent, 1),
            "None recorded in the last 14 days."));
  }

  private static Section section(Table table, String ifEmpty) {
    List<String> headings = table.headings();
    List<Line> lines =
        table.rows().stream()
            .map(
                row ->
                    new Line(
                        IntStream.range(0, row.size())
                            .mapToObj(
                                column ->
                                    new Entry(
                                        headings.get(column),
                                        row.get(column).text(),
                                        row.get(column).tone().name().toLowerCase(Locale.ROOT)))
                            .toList()))
            .toList();
    int shown = Math.min(lines.size(), ROWS_SHOWN);
    return new Section(
        table.title(),
        ifEmpty,
        shown == 0 ? null : new Part(headings, lines.subList(0, shown)),
        shown == lines.size() ? null : new Part(headings, lines.subList(shown, lines.size())),
        lines.size() - shown);
  }

  /** The three things that someone with a minute should learn. */
  private static List<Entry> lead(Observation seen, List<Holding> holdings) {
    Instant now = seen.now();
    Holding next =
        holdings.stream()
            .filter(holding -> holding.closes() && !holding.block().over(now))
            .findFirst()
            .orElse(null);
    List<OpenCondition> open =
        seen.states().stream().flatMap(state -> state.openConditions().stream()).toList();
    long critical =
        open.stream()
            .filter(condition -> condition.finding().severity() == Severity.CRITICAL)
            .count();
    List<String> idle = Usage.idleSpend(seen.states(), now);
    return List.of(
        new Entry(
            "Next to go",
            next == null
                ? "Nothing reserved"
                : Words.chips(next.block())
                    + (now.isBefore(next.reclaimTime())
                        ? " in " + Words.span(Duration.between(now, next.reclaimTime()))
                        : " now"),
            next != null && Holding.soon(Duration.between(now, next.reclaimTime()))
                ? "critical"
                : "plain"),
        new Entry(
            "Idle spend",
            idle.isEmpty() ? "None known" : String.join(" and ", idle) + " an hour",
            idle.isEmpty() ? "plain" : "warning"),
        new Entry(
            "Open conditions",
            open.isEmpty()
                ? "None"
                : critical + " critical, " + Words.count(open.size() - critical, "warning"),
            critical > 0 ? "critical" : open.isEmpty() ? "plain" : "warning"));
  }

  private static List<String> caveats(Observation seen) {
    return Stream.concat(
            seen.unread().map(unread -> "Incomplete: " + unread).stream(),
            ScopeHead.overdueAmong(seen.states(), seen.now()).stream())
        .toList();
  }

  private static Reader resource(String name) {
    return new InputStreamReader(
        requireNonNull(Report.class.getResourceAsStream(name + ".mustache")), UTF_8);
  }
}
