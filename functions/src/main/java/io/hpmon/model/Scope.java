package io.hpmon.model;

import io.hpmon.Internal;
import io.hpmon.model.read.AwsService;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One account in one Region. */
public record Scope(String account, String region) {
  /** The pattern of a Region's name. Without its bounds, a long text would overflow the stack. */
  public static final String REGION = "[a-z]{1,16}(-[a-z]{1,16}){1,6}-\\d{1,4}";

  private static final Pattern FORM = Pattern.compile("\\d{12}/" + REGION);

  /** Reads the {@code account/region} form. */
  public static Scope parse(String id) {
    if (!isId(id)) {
      throw new IllegalArgumentException(
          "'" + id + "' is not an account and Region: write it like 111122223333/us-west-2");
    }
    return new Scope(id.substring(0, 12), id.substring(13));
  }

  @Internal
  public static boolean isId(String text) {
    return FORM.matcher(text).matches();
  }

  /** The account and Region that an ARN names, if it is one. */
  public static Optional<Scope> ofArn(String arn) {
    String[] parts = arn.split(":", 6);
    return parts.length == 6 ? Optional.of(new Scope(parts[4], parts[3])) : Optional.empty();
  }

  public String id() {
    return account + "/" + region;
  }

  /** The id, followed by the account's name if that is known. */
  @Internal
  public String named(@Nullable String accountName) {
    return accountName == null ? id() : id() + " " + Text.line(accountName);
  }

  /** Whether {@code name} is this scope's account, Region or id. */
  public boolean goesBy(String name) {
    return List.of(id(), account, region).contains(name);
  }

  /** False for a resource that another account shares with this one. */
  public boolean owns(String arn) {
    return ofArn(arn).map(owner -> owner.account.equals(account)).orElse(true);
  }

  public String partition() {
    return region.startsWith("cn-")
        ? "aws-cn"
        : region.startsWith("us-gov-") ? "aws-us-gov" : "aws";
  }

  public String consoleLink() {
    return consoleLink(AwsService.SAGEMAKER);
  }

  @Internal
  public String consoleLink(AwsService service) {
    String host =
        switch (partition()) {
          case "aws-cn" -> "console.amazonaws.cn";
          case "aws-us-gov" -> "console.amazonaws-us-gov.com";
          default -> "console.aws.amazon.com";
        };
    return "https://" + region + "." + host + "/" + service.id() + "/home?region=" + region;
  }
}
