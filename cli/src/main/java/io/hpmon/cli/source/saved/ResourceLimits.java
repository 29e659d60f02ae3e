package io.hpmon.cli.source.saved;

import io.hpmon.cli.source.saved.SavedResources.Entry;
import io.hpmon.model.Kind;
import io.hpmon.model.Text;
import io.hpmon.support.Document;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Refuses more resources than one run can handle. The rules compare each plan with every instance
 * group and quota, so their work grows faster than the files do. The limits are far above AWS's
 * default quotas.
 */
final class ResourceLimits {
  private static final int MAX_SCOPES = 200;
  private static final int MAX_QUOTAS = 5_000;
  private static final int MAX_OF_OTHER_KINDS = 1_000;
  private static final int MAX_GROUPS = 5_000;
  private static final int MAX_BLOCKS = 1_000;
  private static final int MAX_BLOCKS_IN_A_PLAN = 60;
  private static final int MAX_GROUPS_ON_PLANS = 1_000;
  private static final int MAX_GROUP_BLOCK_PAIRS = 5_000;
  private static final int MAX_GROUP_QUOTA_PAIRS = 500_000;
  private static final int MAX_LIST_LENGTH = 200;
  private static final int MAX_CHARACTERS = 5_000_000;

  private long characters;

  /** {@code resources} has one entry for each ARN. */
  static void checkCounts(List<Entry> resources) throws BadFileException {
    for (Kind kind : Kind.watched()) {
      require(
          count(resources, kind),
          kind == Kind.COMPUTE_QUOTA ? MAX_QUOTAS : MAX_OF_OTHER_KINDS,
          "entries of " + kind.listField());
    }
    require(
        resources.stream().map(Entry::scope).distinct().count(),
        MAX_SCOPES,
        "account-Region pairs");
  }

  static void checkGroupsAndBlocks(List<Entry> resources) throws BadFileException {
    var groups = new ArrayList<Document>();
    var blocksByPlan = new HashMap<String, Integer>();
    for (Entry resource : resources) {
      groups.addAll(resource.fields().children("InstanceGroups"));
      groups.addAll(resource.fields().children("RestrictedInstanceGroups"));
      blocksByPlan.merge(
          resource.arn(),
          resource.fields().children("ReservedCapacitySummaries").size(),
          Integer::sum);
    }
    List<String> planOfEachGroup =
        groups.stream().flatMap(group -> Stream.ofNullable(group.text("TrainingPlanArn"))).toList();
    require(groups.size(), MAX_GROUPS, "instance groups");
    require(
        blocksByPlan.values().stream().mapToLong(Integer::longValue).sum(), MAX_BLOCKS, "blocks");
    for (int blocks : blocksByPlan.values()) {
      require(blocks, MAX_BLOCKS_IN_A_PLAN, "blocks in one plan");
    }
    require(planOfEachGroup.size(), MAX_GROUPS_ON_PLANS, "instance groups on plans");
    require(
        planOfEachGroup.stream().mapToLong(plan -> blocksByPlan.getOrDefault(plan, 0)).sum(),
        MAX_GROUP_BLOCK_PAIRS,
        "pairs of an instance group and a block of its plan");
    require(
        planOfEachGroup.size() * count(resources, Kind.COMPUTE_QUOTA),
        MAX_GROUP_QUOTA_PAIRS,
        "pairs of a team quota and an instance group on a plan");
  }

  /** Adds one resource to the total size, so that a caller can stop before it builds the next. */
  void add(Entry resource) throws BadFileException {
    add(resource, "", resource.fields().fields(), 0);
    require(characters, MAX_CHARACTERS, "characters in the fields of their resources");
  }

  /** A value counts with its whole path, because that is how a setting is stored. */
  private void add(Entry resource, String field, Object value, int path) throws BadFileException {
    if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> inner : map.entrySet()) {
        String name = inner.getKey().toString();
        add(resource, name, inner.getValue(), path + name.length());
      }
    } else if (value instanceof List<?> list) {
      if (list.size() > MAX_LIST_LENGTH) {
        throw new BadFileException(
            "%s: %s of %s has more than %s entries, which is the limit"
                .formatted(
                    resource.file(),
                    Text.clip(field, 60),
                    Text.endOfArn(resource.arn()),
                    MAX_LIST_LENGTH));
      }
      for (Object item : list) {
        add(resource, field, item, path + label(item).length());
      }
    } else {
      characters += path + value.toString().length();
    }
  }

  /** In the path of a setting, an entry of a list appears with its name. */
  private static String label(Object item) {
    String name = item instanceof Map<?, ?> map ? Document.of(map).text("Name") : null;
    return name == null ? "" : name;
  }

  private static long count(List<Entry> resources, Kind kind) {
    return resources.stream().filter(entry -> entry.kind() == kind).count();
  }

  private static void require(long count, int limit, String things) throws BadFileException {
    if (count > limit) {
      throw new BadFileException(
          String.format(
              Locale.ROOT,
              "the saved files have more than %,d %s, which is the limit for one run: save fewer"
                  + " resources, or check the live account",
              limit,
              things));
    }
  }
}
