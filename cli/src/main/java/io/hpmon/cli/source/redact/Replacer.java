package io.hpmon.cli.source.redact;

import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Replaces a private text. An ARN is replaced part by part, because the rules compare its account
 * and its last part with other fields.
 */
record Replacer(UnaryOperator<String> aliases) {
  private static final Pattern ARN =
      Pattern.compile(
          "(?<head>arn:aws[a-z-]{0,12}:[a-z0-9-]{1,32}:(?:[a-z-]{1,24}-\\d{1,2})?:)"
              + "(?<account>\\d{12}):(?:(?<type>[a-z-]++)/)?(?<name>.*)",
          Pattern.DOTALL);

  /** In other ARNs, what comes before the first slash could be a name. */
  private static final Set<String> RESOURCE_TYPES =
      Set.of(
          "assumed-role",
          "capacity-reservation",
          "cluster",
          "cluster-scheduler-config",
          "compute-quota",
          "endpoint",
          "reserved-capacity",
          "role",
          "sagemaker",
          "sm-capacity-reservation",
          "subnet",
          "training-job",
          "training-plan",
          "user",
          "user-profile");

  String replace(String text) {
    Matcher arn = ARN.matcher(text);
    if (!arn.matches()) {
      return alias(text);
    }
    String type = arn.group("type");
    return arn.group("head")
        + alias(arn.group("account"))
        + ":"
        + (type == null ? "" : (RESOURCE_TYPES.contains(type) ? type : alias(type)) + "/")
        + Stream.of(arn.group("name").split("/", -1))
            .map(this::alias)
            .collect(Collectors.joining("/"));
  }

  /** An empty text stays, because the rules read it as a missing value. */
  private String alias(String text) {
    return text.isEmpty() ? text : aliases.apply(text);
  }
}
