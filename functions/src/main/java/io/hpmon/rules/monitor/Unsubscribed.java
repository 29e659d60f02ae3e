package io.hpmon.rules.monitor;

import io.hpmon.model.AlertType;
import io.hpmon.model.Lapse;
import io.hpmon.model.Scope;
import io.hpmon.model.Subject;
import io.hpmon.model.Text;
import io.hpmon.model.alert.Detail;
import io.hpmon.rules.engine.Draft;
import io.hpmon.rules.engine.Fact;
import java.util.List;
import java.util.stream.Collectors;

/** The stack's own address gets no alerts, or no alarms. */
record Unsubscribed(Scope scope, List<Lapse> lapses) implements Fact {
  @Override
  public AlertType type() {
    return AlertType.MONITOR_UNSUBSCRIBED;
  }

  @Override
  public Subject subject() {
    return new Subject(scope.id(), "AlertEmail", List.of());
  }

  @Override
  public String fingerprint() {
    return Text.hash(address() + topics());
  }

  @Override
  public void word(Draft draft) {
    String missed =
        topics().stream()
            .map(topic -> topic.equals(Lapse.ALERTS) ? "alerts" : "alarms")
            .collect(Collectors.joining(" or "));
    draft
        .title(address() + " is not getting the monitor's " + missed)
        .detail("address", address())
        .detail(Detail.UNSUBSCRIBED_TOPICS, topics());
    for (Lapse lapse : lapses) {
      draft
          .say(lapse.inWords() + ".")
          .command("Subscribe it to " + lapse.topic() + ":", lapse.command());
    }
    draft
        .say(
            "A subscription lapses if it is not confirmed within 48 hours, or if anyone follows the"
                + " unsubscribe link in a mail. Deploying again does not restore it.")
        .step(
            "Within 48 hours, open the link in each mail from AWS Notifications. Look in spam"
                + " too.");
  }

  private String address() {
    return lapses.get(0).address();
  }

  private List<String> topics() {
    return lapses.stream().map(Lapse::topic).toList();
  }
}
