package io.hpmon.cli.plan;

import io.hpmon.Internal;
import io.hpmon.model.Plan;
import io.hpmon.model.money.Extension;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Today's offers to extend a plan, or why it has none. */
@Internal
public record ExtensionOffers(Plan plan, List<Extension> found, @Nullable String whyNone) {}
