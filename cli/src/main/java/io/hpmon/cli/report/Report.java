package io.hpmon.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import io.hpmon.cli.source.Observation;
import io.hpmon.cli.view.Cell;
import io.hpmon.cli.view.HistoryViews;
import io.hpmon.cli.view.Table;
import io.hpmon.cli.view.Views;
import io.hpmon.cost.Ledger;
import io.hpmon.cost.PeriodCosts;
import io.hpmon.model.Fields;
import io.hpmon.model.Finding;
import io.hpmon.model.ScopeHead;
import io.hpmon.model.Severity;
import io.hpmon.model.Text;
import io.hpmon.model.Transition;
import io.hpmon.model.Usage;
import io.hpmon.model.Words;
import io.hpmon.model.reserved.ReservedBlock;
import io.hpmon.support.Batches;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One HTML page with no script and no outside request. The template engine escapes every value. */
public final class Report {
  /** Further plans and rows are collapsed, so that the page of a large account stays short. */
  private static final int PLANS_PER_CHART = 12;

  private static final int ROWS_SHOWN = 6;
  private static final int MAX_TRANSITIONS = 200;
  private static final DateTimeFormatter AS_OF =
      DateTimeFormatter.ofPattern("d MMMM uuuu, HH:mm 'UTC'", Locale.US);

  record Chart(List<Timeline.Row> rows) {}

  record LabelledText(String heading, String text, String tone) {
    /** The CSS class for line breaks: a single word is not broken, unless it is very long. */
    String wrapClass() {
      return text.matches(".*\\S{33}.*") ? " long" : text.contains(" ") ? "" : " word";
    }

    /** A long path may break after each of its dots. */
    List<String> parts() {
      return wrapClass().equals(" long")
          ? List.of(text.split("(?<=\\.)(?=[A-Z])", -1))
          : List.of(text);
    }
  }

  record TableRow(List<LabelledText> cells) {}

  record TablePart(List<String> headings, List<TableRow> lines) {}

  record Section(
      String title,
      String ifEmpty,
      @Nullable TablePart first,
      @Nullable TablePart rest,
      int restCount) {}

  private Report() {}

  public static String html(Observation observation) {
    var axis = new TimeAxis(observation.now());
    List<ReservedBlock> blocks = ReservedBlock.in(observation.states());
    List<Timeline.Row> rows = new Timeline(observation, axis).rows(blocks);
    List<Chart> charts = Batches.of(rows, PLANS_PER_CHART).stream().map(Chart::new).toList();
    Ledger ledger = observation.ledger().get();
    PeriodCosts last30Days =
        PeriodCosts.of(ledger, UsageChart.from(observation.now()), observation.now());
    List<UsageChart> use = UsageChart.of(last30Days.lines(), observation);
    var page =
        new Fields()
            .put("asOf", AS_OF.format(observation.now().atZone(ZoneOffset.UTC)))
            .put("origin", observation.origin())
            .put(
                "selection",
                observation.part() == null ? null : observation.part().selection().inWords())
            .put(
                "scopes",
                observation.states().size() == 1
                    ? observation.states().get(0).scope().id()
                    : Words.count(observation.states().size(), "account-Region pair"))
            .put("keyFigures", keyFigures(observation, blocks))
            .put("caveats", caveats(observation))
            .put("today", axis.x(observation.now()))
            .put("ticks", axis.ticks())
            .put("firstChart", charts.isEmpty() ? null : charts.get(0))
            .put("moreCharts", charts.stream().skip(1).toList())
            .put("morePlans", rows.size() > PLANS_PER_CHART ? rows.size() - PLANS_PER_CHART : null)
            .put("availability", AcceleratorChart.of(blocks, axis))
            .put("useTicks", UsageChart.ticks(observation.now()))
            .put("use", use.stream().limit(PLANS_PER_CHART).toList())
            .put("moreUse", use.stream().skip(PLANS_PER_CHART).toList())
            .put("moreUseCount", use.size() > PLANS_PER_CHART ? use.size() - PLANS_PER_CHART : null)
            .put("anyGpus", use.stream().anyMatch(chart -> chart.gpus() != null))
            .put("money", MoneyChart.of(observation, ledger, last30Days))
            .put("sections", sections(observation));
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

  private static List<Section> sections(Observation observation) {
    var views = new Views(observation);
    // The first poll records a transition for every resource, with no earlier status. Such a
    // transition is shown only if it is a failure.
    List<Transition> recent =
        observation.recent().get().stream()
            .filter(
                change -> change.from() != null || String.valueOf(change.to()).endsWith("Failed"))
            .limit(MAX_TRANSITIONS)
            .toList();
    return List.of(
        section(views.conditions().hiding("Type"), "Nothing is open."),
        section(views.renewals(), "No plan ends within 57 days."),
        section(views.usage(), "No reservation is running."),
        section(views.quotasAgainstCapacity(), "No cluster has an enabled quota."),
        section(
            new HistoryViews(observation.zone(), observation.manyScopes())
                .transitions("Recent changes", recent, 1),
            "None recorded in the last 14 days."));
  }

  private static Section section(Table table, String ifEmpty) {
    List<String> headings = table.headings();
    var lines = new ArrayList<TableRow>();
    for (List<Cell> row : table.rows()) {
      var cells = new ArrayList<LabelledText>();
      for (Cell cell : row) {
        String tone = cell.tone().name().toLowerCase(Locale.ROOT);
        cells.add(new LabelledText(headings.get(cells.size()), cell.text(), tone));
      }
      lines.add(new TableRow(cells));
    }
    int shown = Math.min(lines.size(), ROWS_SHOWN);
    return new Section(
        table.title(),
        ifEmpty,
        shown == 0 ? null : new TablePart(headings, lines.subList(0, shown)),
        shown == lines.size() ? null : new TablePart(headings, lines.subList(shown, lines.size())),
        lines.size() - shown);
  }

  /** The three figures at the top of the page. */
  private static List<LabelledText> keyFigures(
      Observation observation, List<ReservedBlock> blocks) {
    Instant now = observation.now();

    List<Severity> open = observation.openFindings().map(Finding::severity).toList();
    int critical = Collections.frequency(open, Severity.CRITICAL);
    List<String> idle = Usage.idleSpend(observation.states(), now);
    return List.of(
        nextLoss(blocks, now),
        new LabelledText(
            "Idle spend",
            idle.isEmpty() ? "None known" : String.join(" and ", idle) + " an hour",
            idle.isEmpty() ? "plain" : "warning"),
        new LabelledText(
            "Open conditions",
            open.isEmpty()
                ? "None"
                : critical + " critical, " + Words.count(open.size() - critical, "warning"),
            critical > 0 ? "critical" : open.isEmpty() ? "plain" : "warning"));
  }

  private static LabelledText nextLoss(List<ReservedBlock> blocks, Instant now) {
    for (ReservedBlock next : blocks) {
      if (next.closes() && !next.block().over(now)) {
        Duration left = Duration.between(now, next.reclaimTime());
        String when = now.isBefore(next.reclaimTime()) ? " in " + Words.span(left) : " now";
        String tone = ReservedBlock.soon(left) ? "critical" : "plain";
        return new LabelledText("Next to expire", Words.chips(next.block()) + when, tone);
      }
    }
    return new LabelledText("Next to expire", "Nothing reserved", "plain");
  }

  private static List<String> caveats(Observation observation) {
    return Stream.concat(
            observation.unread().map(unread -> "Incomplete: " + unread).stream(),
            ScopeHead.overdueAmong(observation.states(), observation.now()).stream())
        .toList();
  }

  private static Reader resource(String name) {
    return new InputStreamReader(
        requireNonNull(Report.class.getResourceAsStream(name + ".mustache")), UTF_8);
  }
}
