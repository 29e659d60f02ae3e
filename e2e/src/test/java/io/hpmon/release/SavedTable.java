package io.hpmon.release;

import io.hpmon.e2e.Moto;
import io.hpmon.support.Document;
import io.hpmon.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** All items of a table. They can be moved between moto and a JSON file. */
record SavedTable(List<SavedItem> items) {
  static SavedTable scan(String table) {
    return new SavedTable(
        Moto.DYNAMO_DB.scanPaginator(request -> request.tableName(table)).items().stream()
            .map(SavedItem::new)
            .sorted(Comparator.comparing(SavedItem::key))
            .toList());
  }

  static SavedTable read(Path file) throws IOException {
    return new SavedTable(
        Json.parse(Files.readString(file)).children("items").stream().map(SavedItem::of).toList());
  }

  void write(Path file) throws IOException {
    Files.writeString(
        file,
        items.stream()
            .map(item -> Json.write(item.json()))
            .collect(Collectors.joining(",\n", "{\"items\": [\n", "\n]}\n")));
  }

  /** Returns the name of a new table with these items. */
  String restore() {
    String table = Moto.createTable();
    items.forEach(
        item ->
            Moto.DYNAMO_DB.putItem(request -> request.tableName(table).item(item.attributes())));
    return table;
  }

  /** Returns the stored finding of each open condition. */
  List<Document> openConditions() {
    return in("state#").stream()
        .map(item -> item.data().child("memory").child("open"))
        .flatMap(open -> open.fields().keySet().stream().map(open::child))
        .map(condition -> condition.child("finding"))
        .toList();
  }

  List<SavedItem> in(String keyPrefix) {
    return items.stream().filter(item -> item.in(keyPrefix)).toList();
  }
}
