package io.hpmon.delivery;

import io.hpmon.Internal;
import java.util.List;

/** Sends messages to the topics. */
public interface Publisher {
  /** The result of sending one message. */
  sealed interface Result {
    /** Why the message was not accepted, or an empty string if it was. */
    @Internal
    default String reason() {
      return "";
    }

    /** SNS took it. */
    record Accepted() implements Result {}

    /** SNS did not take it. */
    record Refused(String reason, About about) implements Result {
      /** What the refusal says is wrong. */
      @Internal
      public enum About {
        /** The destination itself, so any other message would be refused too. */
        DESTINATION,
        /** One or more of the call's alerts, without saying which. */
        CONTENT,
        /** This entry of a batch. */
        ENTRY
      }

      public Refused(String reason) {
        this(reason, About.CONTENT);
      }
    }

    /** No clear answer: SNS may have taken it, or may be down. */
    record Unsure(String reason) implements Result {}
  }

  /** Sends 1 to 10 messages in one call, and returns a result for each. */
  List<Result> publish(Topic topic, List<Message> messages);
}
