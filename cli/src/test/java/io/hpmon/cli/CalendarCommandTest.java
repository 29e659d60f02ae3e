package io.hpmon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Text;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.fortuna.ical4j.data.CalendarBuilder;
import net.fortuna.ical4j.model.component.VEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CalendarCommandTest {
  private static final String END = "'2027-03-10T11:30:00Z'";
  private static final String FIRST = Saved.block("b1", "Active", "'2027-02-01T11:30:00Z'", END);

  @TempDir private Path folder;

  private String ics(String plan) throws IOException {
    return Run.of(
            "calendar",
            "--at",
            Saved.AT,
            "--from",
            Files.writeString(folder.resolve("plan.json"), plan))
        .out();
  }

  private List<VEvent> events(String plan) throws Exception {
    var calendar = new CalendarBuilder().build(new StringReader(ics(plan)));
    assertThat(calendar.validate().hasErrors()).isFalse();
    return calendar.getComponents("VEVENT");
  }

  private static List<String> values(List<VEvent> events, String property) {
    return events.stream()
        .map(event -> event.getProperty(property).orElseThrow().getValue())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anExtensionUpdatesTheSameEntries(boolean appended) throws Exception {
    String later = "'2027-03-24T11:30:00Z'";
    List<VEvent> before = events(Saved.plan(FIRST));
    List<VEvent> after =
        events(
            appended
                ? Saved.plan(FIRST, Saved.block("b2", "Scheduled", END, later))
                : Saved.plan(FIRST.replace(END, later)));
    assertThat(values(before, "DTSTART"))
        .containsExactly("20270201T113000Z", "20270310T103000Z", "20270310T103000Z");
    assertThat(values(after, "DTSTART"))
        .containsExactly("20270201T113000Z", "20270324T103000Z", "20270324T103000Z");
    assertThat(values(after, "UID")).isEqualTo(values(before, "UID")).doesNotHaveDuplicates();
    assertThat(Integer.valueOf(values(after, "SEQUENCE").get(1)))
        .isGreaterThan(Integer.valueOf(values(before, "SEQUENCE").get(1)));
  }

  @Test
  void aNameStaysTextAndLinesStayShort() throws Exception {
    String plan =
        Saved.plan(FIRST).replace("\"llm\"", "\"a;b\\r\\nBEGIN:VALARM " + "語".repeat(40) + "\"");
    assertThat(ics(plan).split("\r\n", -1))
        .allMatch(line -> Text.bytes(line) <= 75)
        .filteredOn("BEGIN:VALARM"::equals)
        .hasSize(6);
    assertThat(values(events(plan), "SUMMARY"))
        .hasSize(3)
        .allMatch(summary -> summary.contains("a;b  BEGIN:VALARM " + "語".repeat(40)));
  }

  @Test
  void oneSourceIsChosenAndAFileThatCannotBeWrittenIsNamed() throws IOException {
    Run.of("calendar", "--demo", "--stack", "monitor").failedWith("choose one of");
    Path plan = Files.writeString(folder.resolve("plan.json"), Saved.plan(FIRST));
    Run.of("calendar", "--from", plan, "--out", folder.resolve("no/such.ics"))
        .failedWith("cannot write", "no such file or folder");
  }

  @Test
  void eachEntryRingsADayAndAnHourAhead() throws Exception {
    assertThat(events(Saved.plan(FIRST)))
        .hasSize(3)
        .allSatisfy(
            event ->
                assertThat(event.getAlarms())
                    .extracting(alarm -> alarm.getProperty("TRIGGER").orElseThrow().getValue())
                    .containsExactly("-P1D", "-PT1H"));
  }

  @Test
  void anEmptyCalendarHasTheComponentThatMakesItValid() throws Exception {
    String none = "{\"TrainingPlanSummaries\": []}";
    assertThat(events(none)).isEmpty();
    assertThat(ics(none)).contains("BEGIN:VTIMEZONE", "TZOFFSETTO:+0000");
  }
}
