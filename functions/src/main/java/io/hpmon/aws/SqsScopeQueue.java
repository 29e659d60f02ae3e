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
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;

/** One message per errand, whose body has a line like {@code account/region} for each scope. */
public final class SqsScopeQueue implements Fleet.ScopeQueue {
  private static final int BATCH = 10;
  private static final int BATCHES_AT_ONCE = 8;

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
    List<String> faults =
        tasks
            .map(
                Batches.of(batches, BATCH),
                BATCHES_AT_ONCE,
                batch -> sendBatch(sqs, batch, deadline))
            .stream()
            .flatMap(List::stream)
            .toList();
    if (!faults.isEmpty()) {
      throw new IllegalStateException(
          "SQS did not take "
              + faults.size()
              + " of "
              + batches.size()
              + " messages with scopes: "
              + faults.get(0));
    }
  }

  /** The reason for each scope that was not queued. */
  private List<String> sendBatch(SqsClient sqs, List<ScopeBatch> batch, Deadline deadline) {
    if (deadline.passed()) {
      return Collections.nCopies(batch.size(), "out of time");
    }
    var entries =
        IntStream.range(0, batch.size())
            .mapToObj(
                index ->
                    SendMessageBatchRequestEntry.builder()
                        .id(String.valueOf(index))
                        .messageBody(batch.get(index).text())
                        .build())
            .toList();
    try {
      return sqs
          .sendMessageBatch(request -> request.queueUrl(url).entries(entries))
          .failed()
          .stream()
          .map(entry -> entry.code() + ": " + entry.message())
          .toList();
    } catch (RuntimeException e) {
      ErrorLog.log("queueing scopes", e);
      return Collections.nCopies(batch.size(), Errors.describe(e));
    }
  }
}
