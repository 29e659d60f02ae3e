package io.hpmon.rules.reserved;

import static java.util.Objects.requireNonNull;

import io.hpmon.Internal;
import io.hpmon.model.Reserved;
import io.hpmon.model.Words;
import io.hpmon.model.money.Extension;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.reserved.LaterCapacity;
import io.hpmon.review.ScopeView;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The offer that an alert's command names. A purchase is final, so the alert names one only if
 * there is no other, or if it is the shortest that lasts until later capacity starts.
 *
 * @param offer null if people must choose
 * @param bridged the capacity that the offer lasts until, if that is why it was chosen
 */
@Internal
public record OfferChoice(@Nullable Extension offer, @Nullable LaterCapacity bridged) {
  private static final String PLACEHOLDER = "OFFERING_ID";
  private static final OfferChoice NONE = new OfferChoice(null, null);

  /** {@code search} must have found an offer. If part of it failed, a better one may be missing. */
  public static OfferChoice among(
      Lookup.Result<List<Extension>> search, Reserved ending, ScopeView view) {
    List<Extension> offers = requireNonNull(search.found());
    if (search.fault() != null) {
      return NONE;
    } else if (offers.size() == 1) {
      return new OfferChoice(offers.get(0), null);
    }
    Instant end = ending.terms().end().orElse(Instant.MAX);
    return LaterCapacity.outlasting(ending, view.live(Reserved.class))
        .filter(later -> !later.start().isBefore(end))
        .findFirst()
        .filter(later -> later.start().isAfter(end))
        .flatMap(
            later ->
                offers.stream()
                    .filter(offer -> !offer.end().isBefore(later.start()))
                    .findFirst()
                    .map(offer -> new OfferChoice(offer, later)))
        .orElse(NONE);
  }

  public String offeringId() {
    return offer == null ? PLACEHOLDER : offer.id();
  }

  /** The words before the command that buys. They begin with a verb. */
  public String advice(String deadline) {
    if (offer == null) {
      return "choose an offer and buy it before %s. Replace %s with the offer's id. This spends money and cannot be undone:"
          .formatted(deadline, PLACEHOLDER);
    }
    String currency = offer.currency();
    String price = offer.price().map(fee -> Words.money(fee, currency)).orElse("money");
    String why =
        bridged == null
            ? ""
            : " It is the shortest extension that lasts until "
                + bridged.reserved().named()
                + " starts.";
    return "buy the extension of %s before %s.%s This spends %s and cannot be undone:"
        .formatted(Words.days(offer.length()), deadline, why, price);
  }
}
