package io.hpmon.aws;

import io.hpmon.aws.sagemaker.ReplyValues;
import io.hpmon.model.Text;
import io.hpmon.poll.Fleet;
import io.hpmon.poll.ReadException;
import java.time.Duration;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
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
      var reply =
          client.listAccounts(
              request ->
                  request
                      .nextToken(token)
                      .overrideConfiguration(options -> options.apiCallTimeout(timeout)));
      return new Page(
          reply.accounts().stream().filter(OrganizationDirectory::active).map(Account::id).toList(),
          "".equals(reply.nextToken()) ? null : reply.nextToken(),
          reply.accounts().stream()
              .filter(
                  account ->
                      ReplyValues.text(account.name()) != null
                          && !account.name().equals(account.id()))
              .collect(
                  Collectors.toMap(
                      Account::id,
                      account -> Text.clip(account.name(), 128),
                      (one, other) -> one)));
    } catch (RuntimeException e) {
      throw Errors.reading("ListAccounts", e);
    }
  }

  // State is replacing Status.
  private static boolean active(Account account) {
    return "ACTIVE"
        .equals(
            account.stateAsString() != null ? account.stateAsString() : account.statusAsString());
  }
}
