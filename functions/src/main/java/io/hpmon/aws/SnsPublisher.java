package io.hpmon.aws;

import static java.util.Objects.requireNonNull;

import io.hpmon.delivery.Message;
import io.hpmon.delivery.Publisher;
import io.hpmon.delivery.Publisher.Result.Refused.About;
import io.hpmon.delivery.Topic;
import io.hpmon.support.ErrorLog;
import io.hpmon.support.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sns.model.MessageAttributeValue;
import software.amazon.awssdk.services.sns.model.PublishBatchRequestEntry;

/** Publishes to the stack's topics. */
public final class SnsPublisher implements Publisher {
  /** Codes for a bad message. Any other refusal is about the topic or its KMS key. */
  private static final Set<String> BAD_CONTENT =
      Set.of(
          "InvalidParameter",
          "ParameterValueInvalid",
          "InvalidParameterValue",
          "BatchRequestTooLong",
          "ValidationError",
          "ValidationException",
          "MalformedQueryString",
          "HTTP 413");

  /** Codes of a failed batch entry that are about the topic, so other entries would fail too. */
  private static final Pattern BAD_TOPIC =
      Pattern.compile("KMS.*|Throttl.*|AuthorizationError|AccessDenied.*|NotFound");

  private final Supplier<SnsClient> sns;
  private final Map<Topic, String> arns;

  public SnsPublisher(Supplier<SnsClient> sns, Map<Topic, String> arns) {
    this.sns = sns;
    this.arns = arns;
  }

  @Override
  public List<Result> publish(Topic topic, List<Message> messages) {
    String arn = requireNonNull(arns.get(topic));
    try {
      return messages.size() == 1 ? publishOne(arn, messages.get(0)) : publishBatch(arn, messages);
    } catch (SdkException e) {
      ErrorLog.log("publishing to " + topic, e);
      return Collections.nCopies(messages.size(), result(e));
    }
  }

  private static Result result(SdkException error) {
    String reason = Errors.describe(error);
    if (!(error instanceof AwsServiceException aws) || aws.statusCode() >= 500) {
      return new Result.Unsure(reason);
    }
    boolean content =
        BAD_CONTENT.contains(Errors.code(aws)) && !reason.contains("Invalid parameter: Topic");
    return new Result.Refused(reason, content ? About.CONTENT : About.DESTINATION);
  }

  private List<Result> publishOne(String arn, Message message) {
    sns.get()
        .publish(
            request ->
                request
                    .topicArn(arn)
                    .subject(message.subject())
                    .message(message.body())
                    .messageAttributes(attributes(message)));
    return List.of(new Result.Accepted());
  }

  private List<Result> publishBatch(String arn, List<Message> messages) {
    var entries = new ArrayList<PublishBatchRequestEntry>();
    for (Message message : messages) {
      entries.add(
          PublishBatchRequestEntry.builder()
              .id(String.valueOf(entries.size()))
              .subject(message.subject())
              .message(message.body())
              .messageAttributes(attributes(message))
              .build());
    }
    var reply =
        sns.get()
            .publishBatch(request -> request.topicArn(arn).publishBatchRequestEntries(entries));
    var results = new HashMap<String, Result>();
    reply.successful().forEach(entry -> results.put(entry.id(), new Result.Accepted()));
    for (var failure : reply.failed()) {
      String reason = failure.code() + (failure.message() == null ? "" : ": " + failure.message());
      boolean badTopic = BAD_TOPIC.matcher(String.valueOf(failure.code())).matches();
      results.put(
          failure.id(), new Result.Refused(reason, badTopic ? About.DESTINATION : About.ENTRY));
    }
    var missing = new Result.Unsure("the reply left out an entry");
    return entries.stream().map(entry -> results.getOrDefault(entry.id(), missing)).toList();
  }

  private static Map<String, MessageAttributeValue> attributes(Message message) {
    var attributes = new LinkedHashMap<String, MessageAttributeValue>();
    attributes.put("severity", attribute("String", message.severity().label()));
    attributes.put("attention", attribute("String", message.attention().label()));
    for (var entry : message.attributes().entrySet()) {
      attributes.put(entry.getKey(), attribute("String.Array", Json.write(entry.getValue())));
    }
    return attributes;
  }

  private static MessageAttributeValue attribute(String type, String value) {
    return MessageAttributeValue.builder().dataType(type).stringValue(value).build();
  }
}
