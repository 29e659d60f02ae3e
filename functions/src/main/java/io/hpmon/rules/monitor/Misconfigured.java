package io.hpmon.rules.monitor;

import io.hpmon.model.AlertType;
import io.hpmon.model.Scope;
import io.hpmon.model.Text;
import io.hpmon.model.alert.AlertSubject;
import io.hpmon.model.health.BadSetting;
import io.hpmon.review.Draft;
import io.hpmon.review.Fact;
import java.util.List;

/** A parameter has a value that cannot be used. */
record Misconfigured(Scope scope, BadSetting bad) implements Fact {
  @Override
  public AlertType type() {
    return AlertType.MONITOR_MISCONFIGURED;
  }

  @Override
  public AlertSubject subject() {
    return new AlertSubject(scope.id(), bad.setting(), List.of(bad.setting()));
  }

  @Override
  public String fingerprint() {
    return Text.hash(bad.value());
  }

  @Override
  public void writeText(Draft draft) {
    draft
        .title("The monitor's setting " + bad.setting() + " is not valid")
        .say(bad.error() + ".")
        .say(
            "Monitoring continues with the default"
                + (bad.fallback().isEmpty() ? ", which is empty" : ", " + bad.fallback())
                + ". Each poll ends in an error until you fix the setting, so the stack's alarms"
                + " fire too.")
        .detail("setting", bad.setting())
        .detail("value", bad.value())
        .step("Deploy the stack again with a valid " + bad.setting() + ".");
  }
}
