package io.hpmon.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.testing.Approved;
import java.io.IOException;
import java.util.SortedSet;
import org.junit.jupiter.api.Test;

/** A renamed component reads as null, so no stored name changes without someone looking. */
class StoredNamesIT {
  private static final SortedSet<String> TODAY = StoredNames.declaredToday(Story.savedTable());

  @Test
  void everyStoredNameIsApproved() throws IOException {
    Approved.verify("stored-names.txt", String.join("\n", TODAY) + "\n");
  }

  /** Items may move to new keys, as long as ReleasedTableIT can read the old. */
  @Test
  void noApprovalDropsAReleasedComponentOrConstant() throws IOException {
    assertThat(Released.missing(Released.STORED_NAMES, TODAY))
        .filteredOn(line -> !line.startsWith("item "))
        .isEmpty();
  }
}
