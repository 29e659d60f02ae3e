package io.hpmon.model.digest;

import io.hpmon.Internal;
import io.hpmon.model.Audience;
import io.hpmon.model.Scope;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.model.digest.DigestRow.Section;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What one digest says.
 *
 * @param heldSince when the oldest alert that it sums up was held back; null without any
 * @param cut some rows are left out, because they did not fit in the table
 */
@Internal
public record DigestRows(List<DigestRow> rows, @Nullable Instant heldSince, boolean cut) {
  /**
   * The sections that have rows share this, so that they fit in one message in a fleet of any size.
   */
  private static final int ALL_BYTES = 84_000;

  private static final int SECTION_BYTES = 10_500;

  /** The rows of single scopes that pass the test. */
  public DigestRows only(BiPredicate<Scope, Audience> concerned) {
    return new DigestRows(
        rows.stream()
            .filter(row -> row.scope() != null && concerned.test(row.scope(), row.audience()))
            .toList(),
        heldSince,
        cut);
  }

  public String title() {
    int decisions = count(Section.DECISIONS);
    int open = count(Section.OPEN);
    int held = count(Section.HELD);
    var parts = new ArrayList<String>();
    if (decisions > 0) {
      parts.add(Words.count(decisions, "decision") + " to make");
    }
    if (open > 0) {
      parts.add(Words.count(open, decisions > 0 ? "other open condition" : "open condition"));
    }
    if (parts.isEmpty()) {
      parts.add(cut ? "see hpmon status" : "no action needed");
    }
    if (held > 0) {
      parts.add(Words.count(held, "alert") + " held back");
    }
    return "HyperPod: " + String.join(", ", parts);
  }

  public String summary(ZoneId zone) {
    boolean decisions = count(Section.DECISIONS) > 0;
    var paragraphs = new ArrayList<>(texts(Section.OVERDUE));
    if (cut) {
      paragraphs.add(
          "There is too much to report, so some lines may be missing: see hpmon status.");
    }
    paragraphs.add(section("Needs a decision", Section.DECISIONS, "Nothing."));
    paragraphs.add(
        section("Open", Section.OPEN, decisions ? "Nothing else is open." : "Nothing is open."));
    if (heldSince != null) {
      paragraphs.add(section("Held back since " + Words.when(heldSince, zone), Section.HELD, ""));
    }
    paragraphs.add(
        section(
            "Next 14 days",
            Section.AHEAD,
            (decisions ? "No other" : "No") + " reservation starts or ends."));
    paragraphs.add(section("Scheduled patches", Section.PATCHES, ""));
    paragraphs.add(
        section("Idle capacity", Section.IDLE, "No running reservation has idle instances."));
    paragraphs.add(section("Use in the last 30 days", Section.GPUS, ""));
    paragraphs.add(section("Renewals within 57 days", Section.RENEWALS, ""));
    paragraphs.add(section("Last month's cost, as the monitor calculates it", Section.COSTS, ""));
    paragraphs.add(section("Last month's cost by cluster", Section.CLUSTER_COSTS, ""));
    paragraphs.removeIf(String::isEmpty);
    return String.join("\n\n", paragraphs);
  }

  /** A section without rows is left out, unless it has words for that. */
  private String section(String heading, Section section, String ifEmpty) {
    List<String> texts = texts(section);
    if (texts.isEmpty()) {
      return ifEmpty.isEmpty() || cut ? "" : heading + "\n  " + ifEmpty;
    }
    var lines = new StringJoiner("\n  ").add(heading);
    int sections = (int) rows.stream().map(DigestRow::section).distinct().count();
    int bytesLeft = Math.min(SECTION_BYTES, ALL_BYTES / sections);
    for (int row = 0; row < texts.size(); row++) {
      bytesLeft -= Text.bytes(texts.get(row));
      if (bytesLeft < 0) {
        return lines.add("And " + (texts.size() - row) + " more: see hpmon status.").toString();
      }
      lines.add(texts.get(row));
    }
    return lines.toString();
  }

  private List<String> texts(Section section) {
    return rows.stream()
        .filter(row -> row.section() == section)
        .map(row -> Text.line(row.text()))
        .toList();
  }

  private int count(Section section) {
    return rows.stream().filter(row -> row.section() == section).mapToInt(DigestRow::count).sum();
  }
}
