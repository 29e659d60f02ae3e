package io.hpmon.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.testing.Approved;
import java.io.IOException;
import java.util.NavigableSet;
import org.junit.jupiter.api.Test;

/**
 * If a record component is renamed, its stored values are silently read as null. So every change to
 * a stored name must be approved in stored-names.txt, and a released name may not go at all.
 */
class StoredNamesIT {
  private static final Scenario NEWEST = new SecondReleaseScenario();
  private static final NavigableSet<String> TODAY =
      new StoredNames(NEWEST.storedRecords()).all(NEWEST.playOnNewTable());

  @Test
  void everyStoredNameIsApproved() throws IOException {
    Approved.verify("stored-names.txt", String.join("\n", TODAY) + "\n");
  }

  /** An item may get a new key only if {@link TableCopy} checks that the old one is still read. */
  @EachRelease
  void noApprovalDropsAReleasedName(Release release) throws IOException {
    assertThat(Release.missing(release.storedNames(), TODAY))
        .filteredOn(
            line -> TableCopy.COPIED.stream().noneMatch(key -> line.startsWith("item " + key)))
        .isEmpty();
  }
}
