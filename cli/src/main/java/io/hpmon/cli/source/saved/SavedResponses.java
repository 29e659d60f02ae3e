package io.hpmon.cli.source.saved;

import io.hpmon.Internal;
import io.hpmon.cli.source.saved.SavedResources.Entry;
import io.hpmon.cli.source.saved.SavedResources.Page;
import io.hpmon.model.Kind;
import io.hpmon.model.Scope;
import io.hpmon.support.Document;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects the list, describe and usage responses that saved files contain. */
@Internal
public final class SavedResponses {
  private final List<Page> pages = new ArrayList<>();
  private final List<Entry> described = new ArrayList<>();
  private final Map<String, Map<String, Object>> usages = new HashMap<>();

  public SavedResources resources() throws BadFileException {
    return new SavedResources(pages, described, usages);
  }

  public void add(Path file) throws IOException {
    List<Document> documents = new JsonExtractor(file, SavedFile.text(file)).documents();
    try {
      int understood = 0;
      for (Document saved : documents) {
        Document document = Document.of(ResponseNormalizer.normalize(saved.fields()));
        boolean wrapped = document.fields().containsKey("CapacityReservation");
        if (addListing(document, file)
            || addUsage(document)
            || addDescription(wrapped ? document.child("CapacityReservation") : document, file)) {
          understood++;
        }
      }
      if (understood == 0) {
        throw BadFileException.noResources(file);
      }
      if (understood < documents.size()) {
        throw new IllegalArgumentException("part of it is not list or describe output");
      }
    } catch (IllegalArgumentException e) {
      throw new BadFileException(file + ": " + e.getMessage());
    }
  }

  private boolean addListing(Document document, Path file) {
    boolean any = false;
    for (Kind kind : Kind.watched()) {
      if (document.fields().get(kind.listField()) instanceof List<?> items) {
        any = true;
        List<Entry> entries =
            items.stream()
                .map(item -> item instanceof Map<?, ?> map ? Document.of(map) : Document.EMPTY)
                .map(item -> entry(kind, item, file))
                .toList();
        pages.add(new Page(kind, entries, document.text("NextToken") != null, file));
      }
    }
    return any;
  }

  /** A usage response has its reservation's id, but no ARN. */
  private boolean addUsage(Document document) {
    String id = document.text("SMCapacityReservationId");
    if (id == null
        || !document.fields().containsKey("AvailableInstanceCount")
        || document.text(Kind.RESERVATION.arnField()) != null) {
      return false;
    }
    usages.put(id, document.fields());
    return true;
  }

  /**
   * Policies and quotas have a {@code ClusterArn} too, so this relies on {@link Kind#watched}
   * listing them before clusters.
   */
  private boolean addDescription(Document document, Path file) {
    for (Kind kind : Kind.watched()) {
      if (document.text(kind.arnField()) != null
          && document.text(kind.statusField()) != null
          && !document.fields().containsKey("InstanceGroupName")) {
        described.add(entry(kind, document, file));
        return true;
      }
    }
    return false;
  }

  private static Entry entry(Kind kind, Document document, Path file) {
    String arn = document.require(kind.arnField());
    Scope scope =
        Scope.ofArn(arn)
            .orElseThrow(() -> new IllegalArgumentException("'" + arn + "' is not an ARN"));
    return new Entry(kind, scope, document, file);
  }
}
