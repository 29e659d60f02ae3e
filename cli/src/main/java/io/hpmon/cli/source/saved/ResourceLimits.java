package io.hpmon.cli.source.saved;

import io.hpmon.cli.source.saved.SavedResources.Entry;
import io.hpmon.model.Kind;
import io.hpmon.model.Text;
import io.hpmon.support.Document;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Refuses more resources than one run can judge. The rules compare each plan with every instance
 * group and quota, so their work grows faster than the files do. The limits are far above AWS's
 * default quotas.
 */
final class ResourceLimits {
  private static final int MAX_SCOPES = 200;
  private static final int MAX_QUOTAS = 10_000;
  private static final int MAX_OF_OTHER_KINDS = 1_000;
  private static final int MAX_GROUPS_AND_BLOCKS = 5_000;
  private static final int MAX_LIST_LENGTH = 200;
  private static final int MAX_CHARACTERS = 8_000_000;

  private long characters;
  private long groupsAndBlocks;

  /** {@code resources} has one entry for each ARN. */
  static void checkCounts(Collection<Entry> resources) throws BadFileException {
    for (Kind kind : Kind.watched()) {
      require(
          resources.stream().filter(entry -> entry.kind() == kind).count(),
          kind == Kind.COMPUTE_QUOTA ? MAX_QUOTAS : MAX_OF_OTHER_KINDS,
          "entries of " + kind.listField());
    }
    require(
        resources.stream().map(Entry::scope).distinct().count(),
        MAX_SCOPES,
        "account-Region pairs");
  }

  /** Adds one resource to the totals. */
  void add(Entry resource) throws BadFileException {
    groupsAndBlocks +=
        Stream.of("InstanceGroups", "RestrictedInstanceGroups", "ReservedCapacitySummaries")
            .mapToLong(list -> resource.fields().children(list).size())
            .sum();
    add(resource, "", resource.fields().fields(), 0);
    require(groupsAndBlocks, MAX_GROUPS_AND_BLOCKS, "instance groups and blocks");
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

  private static void require(long count, int limit, String things) throws BadFileException {
    if (count > limit) {
      throw new BadFileException(
          String.format(
              Locale.ROOT,
              "the saved files have more than %,d %s, which is the limit for one run: check fewer"
                  + " accounts or Regions at a time",
              limit,
              things));
    }
  }
}
