package io.hpmon.aws;

import io.hpmon.aws.sagemaker.ReplyValues;
import io.hpmon.model.Text;
import io.hpmon.poll.Fleet;
import io.hpmon.poll.ReadException;
import java.time.Duration;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.services.organizations.OrganizationsClient;
import software.amazon.awssdk.services.organizations.model.Account;

/** The active accounts of the organization. */
public final class OrganizationDirectory implements Fleet.Directory {
  private final Clients clients;
  private @Nullable OrganizationsClient client;

  public OrganizationDirectory(Clients clients) {
    this.clients = clients;
  }

  @Override
  public Page accounts(@Nullable String token, Duration timeout) throws ReadException {
    if (client == null) {
      client = clients.unretried(OrganizationsClient.builder(), config -> {}).build();
    }
    try {
      var options = AwsRequestOverrideConfiguration.builder().apiCallTimeout(timeout).build();
      var reply = client.listAccounts(r -> r.nextToken(token).overrideConfiguration(options));
      var names = new HashMap<String, String>();
      for (Account account : reply.accounts()) {
        if (ReplyValues.text(account.name()) != null && !account.name().equals(account.id())) {
          names.putIfAbsent(account.id(), Text.clip(account.name(), 128));
        }
      }
      return new Page(
          reply.accounts().stream().filter(OrganizationDirectory::active).map(Account::id).toList(),
          "".equals(reply.nextToken()) ? null : reply.nextToken(),
          names);
    } catch (RuntimeException e) {
      throw Errors.reading("ListAccounts", e);
    }
  }

  // AWS is replacing the account's Status field with State, so either may be set.
  private static boolean active(Account account) {
    String state = account.stateAsString();
    return "ACTIVE".equals(state != null ? state : account.statusAsString());
  }
}
