package io.hpmon.aws;

import io.hpmon.Internal;
import io.hpmon.model.Scope;
import io.hpmon.poll.Fleet;
import io.hpmon.poll.fleet.ScopeBatch;
import io.hpmon.support.Batches;
import io.hpmon.support.Deadline;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Tasks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;

/** Queues a message per {@link ScopeBatch}, with a line like {@code account/region} per scope. */
public final class SqsScopeQueue implements Fleet.ScopeQueue {
  private static final int MESSAGES_PER_CALL = 10;
  private static final int CALLS_AT_ONCE = 8;

  private final Clients clients;
  private final String url;
  private final Tasks tasks;
  private @Nullable SqsClient client;

  public SqsScopeQueue(Clients clients, String url, Tasks tasks) {
    this.clients = clients;
    this.url = url;
    this.tasks = tasks;
  }

  @Override
  public void send(List<Scope> scopes, Deadline deadline) {
    sendBatches(
        scopes.stream().map(scope -> new ScopeBatch(List.of(scope), Map.of())).toList(), deadline);
  }

  @Internal
  @Override
  public void sendBatches(List<ScopeBatch> batches, Deadline deadline) {
    if (client == null) {
      client = clients.retried(SqsClient.builder(), Duration.ofSeconds(8)).build();
    }
    SqsClient sqs = client;
    List<List<String>> faultsByCall =
        tasks.map(
            Batches.of(batches, MESSAGES_PER_CALL),
            CALLS_AT_ONCE,
            part -> sendBatch(sqs, part, deadline));
    List<String> faults = faultsByCall.stream().flatMap(List::stream).toList();
    if (!faults.isEmpty()) {
      String count = faults.size() + " of " + batches.size();
      throw new IllegalStateException(
          "SQS did not take " + count + " messages for the workers: " + faults.get(0));
    }
  }

  /** Returns the reason for each message that was not queued. */
  private List<String> sendBatch(SqsClient sqs, List<ScopeBatch> batch, Deadline deadline) {
    if (deadline.passed()) {
      return Collections.nCopies(batch.size(), "out of time");
    }
    var entries = new ArrayList<SendMessageBatchRequestEntry>();
    for (ScopeBatch scopes : batch) {
      String id = String.valueOf(entries.size());
      entries.add(SendMessageBatchRequestEntry.builder().id(id).messageBody(scopes.text()).build());
    }
    try {
      var reply = sqs.sendMessageBatch(request -> request.queueUrl(url).entries(entries));
      return reply.failed().stream().map(entry -> entry.code() + ": " + entry.message()).toList();
    } catch (RuntimeException e) {
      ErrorLog.log("queueing accounts and Regions for the workers", e);
      return Collections.nCopies(batch.size(), Errors.describe(e));
    }
  }
}
