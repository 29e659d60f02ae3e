package io.hpmon.cli.stack;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.Internal;
import io.hpmon.cli.source.DeployedStack;
import io.hpmon.cli.source.Problem;
import io.hpmon.cli.view.Cell;
import io.hpmon.cli.view.Table;
import io.hpmon.cli.view.TableBuilder;
import io.hpmon.model.Cluster;
import io.hpmon.model.Plan;
import io.hpmon.model.Resource;
import io.hpmon.model.Scope;
import io.hpmon.model.ScopeState;
import io.hpmon.model.Silence;
import io.hpmon.model.Text;
import io.hpmon.model.Words;
import io.hpmon.support.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "silence",
    description = "Stop sending matching alerts to people for a time.",
    subcommands = {
      SilenceCommand.Add.class,
      SilenceCommand.ListAll.class,
      SilenceCommand.Remove.class
    })
@Internal
public final class SilenceCommand {
  private SilenceCommand() {}

  @Command(
      name = "add",
      description = "Add a silence. An alert must match every option that you give.")
  static final class Add extends StackCommand {
    private static final Duration MAX_DURATION = Duration.ofDays(365);

    @Option(
        names = "--type",
        paramLabel = "TYPE",
        description = "An alert type, or a prefix such as 'reservation.*'. '*' matches every type.")
    private @Nullable String type;

    @Option(
        names = "--resource",
        paramLabel = "NAME",
        description = "A resource's name or ARN, or a node's id. A plan includes its blocks.")
    private @Nullable String resource;

    @Option(
        names = "--cluster",
        paramLabel = "NAME",
        description =
            "A cluster with its groups, nodes, policy and quotas, and any plan that no other"
                + " cluster uses.")
    private @Nullable String cluster;

    @Option(
        names = "--team",
        paramLabel = "NAME",
        description = "Alerts that affect this team and no other team.")
    private @Nullable String team;

    @Option(
        names = "--start",
        paramLabel = "TIME",
        description = "When the silence begins, such as 2027-03-01T09:00Z (default: now).")
    private @Nullable Instant start;

    @Option(
        names = "--scope",
        paramLabel = "WHERE",
        description = "An account, a Region or account/region.")
    private @Nullable String scope;

    @Option(
        names = "--for",
        required = true,
        paramLabel = "DURATION",
        description = "How long the silence lasts, such as 4h or 7d.")
    private Duration length = Duration.ZERO;

    @Option(
        names = "--reason",
        required = true,
        paramLabel = "TEXT",
        description = "Why you add the silence. Other people see this text.")
    private String reason = "";

    @Override
    int call(DeployedStack stack, Instant now) {
      String id = Text.hash(UUID.randomUUID().toString()).substring(0, 8);
      Instant from = requireNonNullElse(start, now);
      Instant until = from.plus(length);
      String by = stack.aws().caller().arn();
      var silence =
          new Silence(
              id, type, resource, scope, from, until, reason.strip(), by, cluster, team, start);
      if (!now.isBefore(until) || from.isAfter(now.plus(MAX_DURATION))) {
        throw new Problem(
            "--start must be within the next 365 days, and the silence must end in the future");
      }
      validate(silence);
      List<Scope> scopes = stack.watched().stream().filter(silence::matches).toList();
      if (scopes.isEmpty()) {
        throw new Problem(
            "the stack does not watch "
                + scope
                + ": hpmon status lists the watched accounts and Regions");
      }
      List<ScopeState> states = stack.states(scopes, terminal()::progress);
      warnOfUnknownNames(states);
      stack.store().addSilence(silence);
      String begins = from.isAfter(now) ? "from " + Words.when(from, stack.zone()) + " " : "";
      String period = begins + "until " + Words.when(until, stack.zone());
      List<PagedConditions.Paged> paged = PagedConditions.coveredBy(silence, states, stack);
      var json = new LinkedHashMap<>(Json.parse(Json.write(silence)).fields());
      json.put("paged", paged);
      printMessage(json, "Silence " + id + " is active " + period + "." + inWords(paged));
      return 0;
    }

    private static String inWords(List<PagedConditions.Paged> paged) {
      var text =
          new StringJoiner(
                  "\n",
                  "\n\n"
                      + "The silence covers alerts that have already paged. A silence does not stop"
                      + " a pager that is ringing. To acknowledge these alerts:\n",
                  "")
              .setEmptyValue("");
      paged.forEach(one -> text.add("  " + one.condition()).add("    " + one.command()));
      return text.toString();
    }

    /** Rejects a silence that can never match, because its author would rely on it. */
    private void validate(Silence silence) {
      var matchers = new LinkedHashMap<String, @Nullable String>();
      matchers.put("--type", type);
      matchers.put("--resource", resource);
      matchers.put("--cluster", cluster);
      matchers.put("--team", team);
      matchers.put("--scope", scope);
      matchers.forEach(
          (option, value) -> {
            if (value != null && value.isBlank()) {
              throw new Problem(
                  option
                      + " is empty, perhaps because a shell variable is not set: give a value, or"
                      + " leave the option out");
            }
          });
      if (matchers.values().stream().allMatch(Objects::isNull)) {
        throw new Problem(
            "say what to silence with --type, --resource, --cluster, --team or --scope; --type '*'"
                + " silences everything");
      }
      if (silence.type() != null) {
        requireKnownType(silence.type());
      }
      if (silence.reason().isEmpty()
          || Stream.of(silence.reason(), resource, cluster, team)
              .anyMatch(text -> text != null && text.length() > 2048)) {
        throw new Problem("give a --reason, and keep it and each name under 2,048 characters");
      }
      if (length.compareTo(MAX_DURATION) > 0) {
        throw new Problem("a silence lasts at most 365d: give a shorter --for");
      }
    }

    /**
     * An unknown name is not an error, because the resource may be created soon. Node ids are not
     * checked, because the stack does not list nodes.
     */
    private void warnOfUnknownNames(List<ScopeState> states) {
      List<Resource> live =
          states.stream().flatMap(state -> state.live(Resource.class).stream()).toList();
      if (resource != null
          && !resource.matches("i-[0-9a-f]+")
          && live.stream().noneMatch(this::isResource)) {
        terminal().note("Note: the stack knows no resource called " + resource + " at present.");
      }
      if (cluster != null
          && live.stream()
              .noneMatch(found -> found instanceof Cluster && found.name().equals(cluster))) {
        terminal().note("Note: the stack knows no cluster called " + cluster + " at present.");
      }
      if (team != null && states.stream().noneMatch(state -> state.teams().contains(team))) {
        terminal().note("Note: the stack knows no team called " + team + " at present.");
      }
    }

    private boolean isResource(Resource found) {
      return found.name().equals(resource)
          || found.arn().equals(resource)
          || (found instanceof Plan plan && plan.block(requireNonNull(resource)).isPresent());
    }
  }

  @Command(name = "list", description = "List the silences that are active now or start later.")
  static final class ListAll extends StackCommand {
    @Override
    int call(DeployedStack stack, Instant now) {
      List<Silence> silences = stack.silences(now);
      Table table =
          new TableBuilder<Silence>("Silences", "silences")
              .column("Id", Silence::id)
              .column("Type", Silence::type)
              .column("Resource", Silence::resource)
              .column("Cluster", Silence::cluster)
              .column("Team", Silence::team)
              .column("Account/Region", "scope", Silence::scope)
              .column("From", silence -> Cell.time(silence.from(), stack.zone()))
              .column("Until", silence -> Cell.time(silence.until(), stack.zone()))
              .column("Set by", Silence::setBy)
              .column("Reason", Silence::reason)
              .build(silences);
      printResult(() -> Map.of("silences", silences), () -> terminal().table(table));
      return 0;
    }
  }

  @Command(
      name = "remove",
      description = "End a silence now. The next poll sends the conditions that are still open.")
  static final class Remove extends StackCommand {
    @Parameters(
        paramLabel = "ID",
        description = "The id of the silence, as hpmon silence list shows it.")
    private String id = "";

    @Override
    int call(DeployedStack stack, Instant now) {
      if (!stack.store().removeSilence(id)) {
        throw new Problem("there is no silence " + id + ": hpmon silence list shows them");
      }
      printMessage(Map.of("removed", id), "Silence " + id + " is removed.");
      return 0;
    }
  }
}
