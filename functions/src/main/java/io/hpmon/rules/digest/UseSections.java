package io.hpmon.rules.digest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.cost.Charge;
import io.hpmon.cost.PlanCosts;
import io.hpmon.model.Reserved;
import io.hpmon.model.Scope;
import io.hpmon.model.Usage;
import io.hpmon.model.Words;
import io.hpmon.model.digest.DigestRow;
import io.hpmon.model.digest.DigestRow.Section;
import io.hpmon.model.gpu.GpuUse;
import io.hpmon.model.reserved.IdleInstances;
import io.hpmon.model.reserved.ReservedBlock;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** The digest's rows about how the running capacity is used. */
@Internal
public record UseSections(DigestSections digest) {
  /** Capacity whose only idle instances are spares is left out: it is as full as it can be. */
  public List<DigestRow> idle() {
    var rows = new ArrayList<DigestRow>();
    var unknown = new ArrayList<DigestRow>();
    var totals = new TreeMap<String, BigDecimal>();
    ReservedBlock.owners(digest.states())
        .forEach(
            (reserved, scope) -> {
              IdleInstances idle =
                  IdleInstances.of(reserved, digest.states(), digest.now()).orElse(null);
              if (idle != null && idle.usage().idle() > idle.spare()) {
                rows.add(row(Section.IDLE, scope, reserved, inWords(idle, scope, reserved)));
                BigDecimal cost = idle.usage().idleCostPerHour();
                if (cost != null && cost.signum() > 0) {
                  totals.merge(
                      requireNonNullElse(reserved.terms().currency(), ""), cost, BigDecimal::add);
                }
              } else if (!reserved.runningBlocks(digest.now()).isEmpty()
                  && (reserved.instancesInUse() == null || isUnread(scope, reserved))) {
                unknown.add(row(Section.IDLE, scope, reserved, "its current use is unknown"));
              }
            });
    if (rows.size() > 1) {
      totals.forEach(
          (currency, total) ->
              rows.add(
                  0,
                  DigestRow.ofAllScopes(
                      Section.IDLE, "Total: " + Words.money(total, currency) + " an hour")));
    }
    rows.addAll(unknown);
    return rows;
  }

  /** The running plans whose GPUs were measured, except those that the renewals show. */
  public List<DigestRow> gpus() {
    Instant now = digest.now();
    var rows = new ArrayList<DigestRow>();
    ReservedBlock.owners(digest.states())
        .forEach(
            (reserved, scope) -> {
              if (reserved.runningInstances(now) > 0
                  && reserved
                      .lastBlock()
                      .filter(block -> reserved.extensible(block, now))
                      .isEmpty()) {
                GpuUse.of(digest.states(), reserved.arn(), now)
                    .inWords()
                    .ifPresent(
                        busy -> {
                          Charge month =
                              PlanCosts.recent(digest.stateOf(scope).orElseThrow(), reserved, now)
                                  .last30Days(now);
                          rows.add(
                              row(
                                  Section.GPUS,
                                  scope,
                                  reserved,
                                  month
                                          .usedPercent()
                                          .map(percent -> percent + "% used, ")
                                          .orElse("")
                                      + busy));
                        });
              }
            });
    return rows;
  }

  private String inWords(IdleInstances idle, Scope scope, Reserved reserved) {
    Usage usage = idle.usage();
    BigDecimal cost = usage.idleCostPerHour();
    return (usage.idle() + " of " + Words.count(usage.running(), "instance") + " idle")
        + (cost == null ? "" : ", " + Words.money(cost, reserved.terms().currency()) + " an hour")
        + (idle.unavailable() == 0
            ? ""
            : " (its groups are waiting for " + idle.unavailable() + " of them)")
        + (idle.spare() == 0 ? "" : " (UltraServers keep " + idle.spare() + " of them as spares)")
        + (isUnread(scope, reserved) ? ", when it could last be read" : "");
  }

  private boolean isUnread(Scope scope, Reserved reserved) {
    return requireNonNull(digest.stateOf(scope).orElseThrow().resources().get(reserved.arn()))
        .useIsUnread();
  }

  private DigestRow row(Section section, Scope scope, Reserved reserved, String text) {
    return digest.row(
        section,
        Words.named(reserved) + digest.scopeSuffix(scope) + ": " + text,
        scope,
        reserved.arn());
  }
}
