package io.hpmon.testing;

import io.hpmon.delivery.route.Http.Reply;
import io.hpmon.support.Document;
import io.hpmon.support.Time;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A fake Slack incoming webhook, with the limits and errors that Slack's documentation describes.
 */
public final class FakeSlack extends Vendor {
  public static final String PATH = "/services/T1/B1/SECRET";

  /** The text of each message's sections. */
  public final List<String> messages = new CopyOnWriteArrayList<>();

  private final Time time;
  private Duration next = Duration.ZERO;

  public FakeSlack(Time time) {
    this.time = time;
  }

  @Override
  Reply answer(String path, Document message, int bytes) {
    List<Document> blocks = message.children("blocks");
    List<String> sections =
        blocks.stream()
            .filter(block -> "section".equals(block.text("type")))
            .map(block -> block.child("text").text("text"))
            .toList();
    if (!path.equals(PATH)) {
      return new Reply(404, "no_service", null);
    } else if (time.elapsed().compareTo(next) < 0) {
      return new Reply(429, "rate_limited", "1");
    } else if (message.text("text") == null && blocks.isEmpty()) {
      return new Reply(400, "no_text", null);
    } else if (String.join("", sections).length() > 11_000) {
      return new Reply(400, "msg_blocks_too_long", null);
    } else if (blocks.size() > 50 || !sections.stream().allMatch(text -> within(text, 3000))) {
      return new Reply(400, "invalid_blocks", null);
    }
    next = time.elapsed().plusSeconds(1);
    messages.add(String.join("\n", sections));
    return new Reply(200, "ok", null);
  }
}
