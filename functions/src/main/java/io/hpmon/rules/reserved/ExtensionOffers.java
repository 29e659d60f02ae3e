package io.hpmon.rules.reserved;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.model.Fields;
import io.hpmon.model.ReadFault;
import io.hpmon.model.Reserved;
import io.hpmon.model.Words;
import io.hpmon.model.alert.Detail;
import io.hpmon.model.money.BillingTerms;
import io.hpmon.model.money.Extension;
import io.hpmon.model.read.Lookup;
import io.hpmon.review.Draft;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;

/** Finds the offers to extend reserved capacity, and writes them into an alert. */
@Internal
public final class ExtensionOffers {
  private static final int OFFERS_SHOWN = 6;

  private ExtensionOffers() {}

  /**
   * The offers, shortest first. If only some searches fail, the result has both the offers that
   * were found and a fault. The searches are made in turn, so that under throttling each plan gets
   * one.
   */
  public static Lookup.Result<List<Extension>> search(Reserved reserved, Lookup.Source source) {
    // Two searches may give the same terms different ids.
    var byTerms = new LinkedHashMap<String, Extension>();
    ReadFault fault = null;
    boolean answered = false;
    for (Lookup<List<Extension>> search : reserved.offerSearches()) {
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

  public static void say(Draft draft, BillingTerms terms, Lookup.Result<List<Extension>> search) {
    List<Extension> offers = search.found();
    if (offers == null) {
      draft.quote("Could not look up extension offers", search.whyItFailed());
      return;
    }
    draft
        .say(
            offers.isEmpty()
                ? "AWS offers no extension now."
                : "AWS offers these extensions today:")
        .detail(
            Detail.EXTENSION_OFFERS,
            offers.stream().map(offer -> offer.asOffer(terms.lastInstances())).toList());
    int shown = Math.min(offers.size(), OFFERS_SHOWN);
    // The offers shown are spread evenly from the shortest to the longest.
    for (int index = 0; index < shown; index++) {
      Extension offer = offers.get(index * (offers.size() - 1) / Math.max(1, shown - 1));
      draft.say(
          "  "
              + offer.inWords()
              + rateInWords(offer, terms, draft.now())
              + (offers.size() > 1 || search.fault() != null ? " (" + offer.id() + ")" : ""));
    }
    if (offers.size() > shown) {
      draft.say("  And " + (offers.size() - shown) + " more: see hpmon plan.");
    }
    draft.quote("There may be more offers, which could not be looked up", search.whyItFailed());
  }

  public static void sayPending(Draft draft, Extension pending) {
    draft
        .say(
            "An extension to %s is waiting for payment. The end time does not change until the payment succeeds."
                .formatted(draft.when(pending.end())))
        .detail("pendingExtension", new Fields().put("endTime", pending.end()).toMap());
  }

  /** As in ", or 49.00 per instance-hour compared with 45.00 now". */
  private static String rateInWords(Extension offer, BillingTerms terms, Instant now) {
    String otherCurrency =
        Objects.equals(offer.currency(), terms.currency()) ? null : terms.currency();
    String present =
        terms
            .presentRate(now)
            .map(
                rate ->
                    " compared with " + Words.money(rate.priceOf(3600, 2), otherCurrency) + " now")
            .orElse("");
    return offer
        .hourlyRate(terms.lastInstances())
        .map(rate -> ", or " + Words.money(rate, null) + " per instance-hour" + present)
        .orElse("");
  }

  /** Removes the details that are out of date by the time the alert is resolved. */
  public static Draft removeDetails(Draft draft) {
    return draft
        .detail(Detail.EXTENSION_OFFERS, null)
        .detail("pendingExtension", null)
        .detail("workloads", null);
  }
}
