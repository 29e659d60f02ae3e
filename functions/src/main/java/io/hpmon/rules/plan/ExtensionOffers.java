package io.hpmon.rules.plan;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Plan;
import io.hpmon.model.ReadFault;
import io.hpmon.model.money.Extension;
import io.hpmon.model.read.Lookup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;

/** AWS does not say what it offers if no duration is named, so the usual ones are asked for too. */
@Internal
public final class ExtensionOffers {
  private static final List<Duration> LENGTHS =
      List.of(Duration.ofDays(1), Duration.ofDays(7), Duration.ofDays(28));

  private ExtensionOffers() {}

  /**
   * The offers, shortest first. If only some searches fail, the result has both the offers that
   * were found and a fault. The searches are made in turn, so that under throttling each plan gets
   * one.
   */
  public static Lookup.Result<List<Extension>> search(Plan plan, Lookup.Source source) {
    var searches = new ArrayList<>(List.of(Lookup.offers(plan)));
    LENGTHS.forEach(length -> searches.add(Lookup.offers(plan, length)));
    // Two searches may give the same terms different ids.
    var byTerms = new LinkedHashMap<String, Extension>();
    ReadFault fault = null;
    boolean answered = false;
    for (Lookup<List<Extension>> search : searches) {
      Lookup.Result<List<Extension>> result = source.ask(search);
      answered |= result.found() != null;
      requireNonNullElse(result.found(), List.<Extension>of())
          .forEach(
              offer ->
                  byTerms.putIfAbsent(
                      offer.start()
                          + " "
                          + offer.end()
                          + " "
                          + offer.fee()
                          + " "
                          + offer.currency(),
                      offer));
      fault = fault == null ? result.fault() : fault;
      if (result.fault() != null && !result.fault().passing()) {
        break;
      }
    }
    List<Extension> offers =
        byTerms.values().stream().sorted(Comparator.comparing(Extension::end)).toList();
    // That AWS offers nothing is known only if every search says so.
    return new Lookup.Result<>(
        answered && (fault == null || !offers.isEmpty()) ? offers : null, fault);
  }
}
