package io.hpmon.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.source.Observation;
import io.hpmon.testing.Harness;
import java.io.StringReader;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import net.fortuna.ical4j.data.CalendarBuilder;
import net.fortuna.ical4j.model.component.VEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The calendar of a stack whose plans change from poll to poll. */
class CapacityCalendarTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theEventsOfAFailedOrRemovedPlanStayAsCancelledWhileItIsStored(boolean removed)
      throws Exception {
    var stack = new Harness();
    var plan = stack.account.plan("llm", "5d", "20d", "25d", "30d");
    stack.poll();
    List<VEvent> before = events(stack);
    if (removed) {
      stack.account.remove(plan);
    } else {
      plan.all("Failed");
    }
    stack.poll();
    List<VEvent> after = events(stack);
    assertThat(values(after, "UID")).hasSize(5).hasSameElementsAs(values(before, "UID"));
    assertThat(values(after, "STATUS")).containsOnly("CANCELLED");
    assertThat(after).allMatch(event -> event.getAlarms().isEmpty());
    assertThat(Collections.min(values(after, "SEQUENCE")))
        .isGreaterThan(Collections.max(values(before, "SEQUENCE")));
    stack.pollAfter("8d");
    assertThat(events(stack)).hasSize(removed ? 0 : 5);
  }

  @Test
  void onlyTheBlockThatFailedIsCancelledAndAPlanThatRanOutIsNot() throws Exception {
    var stack = new Harness();
    stack.account.plan("llm", "5d", "20d", "25d", "30d").first().is("Failed");
    var over = stack.account.plan("over", "-9d", "-1d");
    stack.poll();
    stack.account.remove(over);
    stack.poll();
    assertThat(events(stack))
        .hasSize(5)
        .filteredOn(event -> event.getProperty("STATUS").isPresent())
        .hasSize(2);
  }

  private static List<VEvent> events(Harness stack) throws Exception {
    String ics =
        CapacityCalendar.ics(
            new Observation(
                "test",
                stack.time.now(),
                ZoneOffset.UTC,
                List.of(stack.store.load(Harness.HOME)),
                List.of(),
                List.of(),
                List::of));
    var calendar = new CalendarBuilder().build(new StringReader(ics));
    assertThat(calendar.validate().hasErrors()).isFalse();
    return calendar.getComponents("VEVENT");
  }

  private static List<String> values(List<VEvent> events, String property) {
    return events.stream()
        .map(event -> event.getProperty(property).orElseThrow().getValue())
        .toList();
  }
}
