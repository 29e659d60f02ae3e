package io.hpmon.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.Silence;
import io.hpmon.poll.table.Item;
import io.hpmon.poll.table.Table;
import io.hpmon.poll.table.WriteCondition;
import io.hpmon.support.Json;
import io.hpmon.testing.Samples;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Changes the table between invocations as others would: an operator adds a silence, another
 * version writes items, or an item is damaged.
 */
final class OtherTableWriters {
  private final Simulation simulation;
  private final Random random;
  private final List<Item> planted = new ArrayList<>();
  private final List<Silence> silences = new ArrayList<>();

  OtherTableWriters(Simulation simulation) {
    this.simulation = simulation;
    this.random = simulation.random;
  }

  void writeAtRandom(Scope scope) {
    String n = "planted-" + planted.size();
    switch (random.nextInt(8)) {
      case 0 -> damage(item("outbox", "!silence#" + n));
      case 1 ->
          damage(
              item(
                  "outbox",
                  List.of("MAIL:alerts#0#", "EVENT:" + scope.id() + "#1#", "")
                          .get(random.nextInt(3))
                      + n));
      case 2 ->
          plant(
              new Item(
                  Map.of(
                      "pk",
                      "outbox",
                      "sk",
                      "PIGEON:loft#0#" + n,
                      "format",
                      1L,
                      "data",
                      Json.write(Samples.firing(n, Severity.INFO)))));
      case 3 -> damageState(scope);
      case 4 ->
          simulation
              .table
              .get("scopes", scope.id())
              .filter(head -> !planted.contains(head))
              .ifPresent(this::damage);
      case 5 -> lowerUrgency();
      default -> addSilence();
    }
  }

  /** Whether a silence may have covered the alert at some time from {@code since} on. */
  boolean maySilence(Alert alert, Instant since) {
    return silences.stream()
        .anyMatch(
            silence -> silence.matches(alert.finding().type()) && !since.isAfter(silence.until()));
  }

  /** Whether the alert is covered by a silence that every invocation must have seen. */
  boolean mustSilence(Alert alert) {
    return silences.stream()
        .anyMatch(
            silence ->
                silence.matches(alert.finding().type()) && alert.time().isBefore(silence.until()));
  }

  void checkAllKeptAndReportedOnce(List<Alert> reports) {
    assertThat(reports)
        .as("unreadable items, reported once each")
        .extracting(
            report ->
                report.finding().details().get("pk") + " " + report.finding().details().get("sk"))
        .containsExactlyInAnyOrderElementsOf(
            planted.stream().map(item -> item.pk() + " " + item.sk()).toList());
    List<Object> kept =
        reports.stream()
            .flatMap(
                report ->
                    simulation
                        .table
                        .get(
                            "unreadable#"
                                + report.key().substring(report.key().lastIndexOf('|') + 1),
                            (String) report.finding().details().get("sk"))
                        .stream())
            .map(copy -> copy.attributes().get("data"))
            .toList();
    assertThat(kept)
        .as("unreadable items, kept whole")
        .containsExactlyInAnyOrderElementsOf(
            planted.stream().map(item -> item.attributes().get("data")).toList());
  }

  private void addSilence() {
    Instant now = simulation.time.now();
    var silence =
        new Silence(
            "s" + silences.size(),
            List.of("compute-quota.*", "cluster.*", "*").get(random.nextInt(3)),
            null,
            null,
            now,
            now.plusSeconds(60 + random.nextInt(3600)),
            "why",
            "who");
    silences.add(silence);
    simulation.store().addSilence(silence);
  }

  /**
   * Makes a resource's stored state unreadable. It also raises the scope's revision, as the commit
   * of a later version would.
   */
  private void damageState(Scope scope) {
    String arn = simulation.accounts.anyResource().arn;
    Item state = simulation.table.get("state#" + scope.id(), arn).orElse(null);
    Item head = simulation.table.get("scopes", scope.id()).orElse(null);
    if (state != null && !planted.contains(state) && !planted.contains(head)) {
      damage(state);
      put(changed(head, "revision", (Long) head.attributes().get("revision") + 1));
      simulation.referee.stateLost(arn);
    }
  }

  /**
   * Moves the most urgent waiting alerts to a lower urgency, as if another version had queued them.
   */
  private void lowerUrgency() {
    for (Item item : simulation.table.query("outbox", "A", "Z", 1)) {
      if (!planted.contains(item) && item.sk().contains("#0#")) {
        simulation.table.write(new Table.Write(item.pk(), item.sk(), null, WriteCondition.NONE));
        put(changed(item, "sk", item.sk().replaceFirst("#0#", "#2#")));
      }
    }
  }

  private void damage(Item item) {
    Item damaged =
        changed(item, "data", "{\"cut\":" + planted.size() + (random.nextBoolean() ? "}" : ""));
    // When the monitor replaces a head whose revision is lost, it takes the new revision from the
    // clock. The clock may step back here, so a head does not lose its revision twice.
    boolean replaced =
        item.attributes().get("revision") instanceof Long revision && revision > 1_000_000;
    plant(
        item.pk().equals("scopes") || random.nextBoolean()
            ? changed(replaced ? damaged : changed(damaged, "revision", -1L), "format", 2L)
            : damaged);
  }

  private void plant(Item item) {
    planted.add(item);
    put(item);
  }

  private void put(Item item) {
    simulation.table.write(Table.Write.put(item, WriteCondition.NONE));
  }

  private static Item item(String pk, String sk) {
    return new Item(Map.of("pk", pk, "sk", sk, "format", 1L));
  }

  private static Item changed(Item item, String attribute, Object value) {
    var attributes = new HashMap<>(item.attributes());
    attributes.put(attribute, value);
    return new Item(attributes);
  }
}
