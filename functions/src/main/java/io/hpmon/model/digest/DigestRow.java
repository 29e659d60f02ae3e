package io.hpmon.model.digest;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Audience;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of the digest.
 *
 * @param scope null for a line about all scopes together, such as a total
 * @param count how many alerts or conditions it stands for
 * @param types the types of those alerts or conditions
 */
@Internal
public record DigestRow(
    Section section,
    String text,
    @Nullable Scope scope,
    Audience audience,
    Severity severity,
    int count,
    List<AlertType> types) {
  /** In the order of the digest. */
  public enum Section {
    OVERDUE,
    DECISIONS,
    OPEN,
    HELD,
    AHEAD,
    PATCHES,
    IDLE,
    GPUS,
    RENEWALS,
    COSTS,
    CLUSTER_COSTS
  }

  public static DigestRow of(Section section, String text, Scope scope, Audience audience) {
    return new DigestRow(section, text, scope, audience, Severity.INFO, 1, List.of());
  }

  public static DigestRow ofAllScopes(Section section, String text) {
    return new DigestRow(section, text, null, Audience.NONE, Severity.INFO, 1, List.of());
  }

  /** The same row, standing for these open conditions. */
  public DigestRow about(List<Finding> open) {
    return new DigestRow(
        section,
        text,
        scope,
        audience,
        Severity.highest(open.stream().map(Finding::severity)),
        count,
        open.stream().map(Finding::type).toList());
  }
}
