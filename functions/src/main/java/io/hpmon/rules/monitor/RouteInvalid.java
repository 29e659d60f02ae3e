package io.hpmon.rules.monitor;

import io.hpmon.model.AlertType;
import io.hpmon.model.Scope;
import io.hpmon.model.Text;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.health.BadRoute;
import io.hpmon.model.health.RouteStatus;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;
import java.util.List;

/** A route, or the secret that holds them all, cannot be used. */
record RouteInvalid(Scope scope, BadRoute bad) implements Fact {
  static final String SETTING = "RoutesSecretArn";

  @Override
  public AlertType type() {
    return AlertType.MONITOR_MISCONFIGURED;
  }

  @Override
  public AlertSubject subject() {
    return new AlertSubject(scope.id(), bad.route(), List.of(SETTING, bad.route()));
  }

  @Override
  public String fingerprint() {
    // Why a secret cannot be read may differ from one attempt to the next.
    return bad.route().equals(RouteStatus.ALL) ? "" : Text.hash(bad.inWords());
  }

  @Override
  public void writeText(Draft draft) {
    boolean all = bad.route().equals(RouteStatus.ALL);
    draft.title(
        all
            ? "The monitor cannot use its routes secret"
            : "The monitor cannot use " + RouteFailed.named(bad.route()));
    bad.errors().forEach(error -> draft.say("  " + error));
    draft
        .say(
            "Alerts for "
                + (all ? "routes" : "it")
                + " wait until this is mended. "
                + (all ? "The topics" : "Other routes and the topics")
                + " go on.")
        .detail("setting", SETTING)
        .detail("value", bad.route() + ": " + bad.inWords())
        .detail("route", bad.route())
        .step(
            "Mend the secret that RoutesSecretArn names, which needs no deploy. To test a file"
                + " first: hpmon routes check FILE");
  }
}
