package io.hpmon.testing;

import io.hpmon.delivery.route.Http.Reply;
import io.hpmon.support.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A fake of PagerDuty's Events API v2, with the limits that its documentation describes. */
public final class FakePagerDuty extends Vendor {
  public static final String PATH = "/v2/enqueue";

  private record Incident(String key, String type, String state) {}

  private final List<Incident> incidents = new ArrayList<>();

  /** Each incident as "class state", the oldest first. */
  public synchronized List<String> incidents() {
    return incidents.stream().map(incident -> incident.type() + " " + incident.state()).toList();
  }

  @Override
  Reply answer(String path, Document event, int bytes) {
    if (!path.equals(PATH)) {
      return new Reply(404, "", null);
    } else if (bytes > 512_000 || !valid(event)) {
      // The reply quotes the routing key, so that tests can check that the monitor never logs it.
      return new Reply(400, "Invalid event for " + event.text("routing_key"), null);
    }
    String key = event.text("dedup_key");
    String action = event.text("event_action");
    Predicate<Incident> open =
        incident -> incident.key().equals(key) && !incident.state().equals("resolved");
    if (!action.equals("trigger")) {
      incidents.replaceAll(
          incident ->
              open.test(incident) ? new Incident(key, incident.type(), action + "d") : incident);
    } else if (incidents.stream().noneMatch(open)) {
      incidents.add(new Incident(key, event.child("payload").text("class"), "triggered"));
    }
    return new Reply(202, "{\"status\":\"success\"}", null);
  }

  private static boolean valid(Document event) {
    Document payload = event.child("payload");
    return FakeRoutes.KEY.equals(event.text("routing_key"))
        && within(event.text("dedup_key"), 255)
        && switch (String.valueOf(event.text("event_action"))) {
          case "trigger" ->
              within(payload.text("summary"), 1024)
                  && payload.text("source") != null
                  && String.valueOf(payload.text("severity"))
                      .matches("critical|error|warning|info");
          case "acknowledge", "resolve" -> true;
          default -> false;
        };
  }
}
