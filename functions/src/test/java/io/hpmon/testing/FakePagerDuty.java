package io.hpmon.testing;

import io.hpmon.delivery.route.Http.Reply;
import io.hpmon.support.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The Events API v2, as PagerDuty's manual describes it. */
public final class FakePagerDuty extends Vendor {
  public static final String PATH = "/v2/enqueue";

  private record Incident(String key, String type, String state) {}

  private final List<Incident> incidents = new ArrayList<>();

  /** Each as "class state", the oldest first. */
  public synchronized List<String> incidents() {
    return incidents.stream().map(one -> one.type() + " " + one.state()).toList();
  }

  @Override
  Reply answer(String path, Document event, int bytes) {
    if (!path.equals(PATH)) {
      return new Reply(404, "", null);
    } else if (bytes > 512_000 || !valid(event)) {
      // With the key in it, which must get no further.
      return new Reply(400, "Invalid event for " + event.text("routing_key"), null);
    }
    String key = event.text("dedup_key");
    String action = event.text("event_action");
    Predicate<Incident> open = one -> one.key().equals(key) && !one.state().equals("resolved");
    if (!action.equals("trigger")) {
      incidents.replaceAll(
          one -> open.test(one) ? new Incident(key, one.type(), action + "d") : one);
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
