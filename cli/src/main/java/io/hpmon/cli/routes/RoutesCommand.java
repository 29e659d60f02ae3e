package io.hpmon.cli.routes;

import io.hpmon.Internal;
import io.hpmon.cli.command.Subcommand;
import io.hpmon.cli.source.Problem;
import io.hpmon.cli.view.Table;
import io.hpmon.delivery.route.config.RouteWarnings;
import io.hpmon.delivery.route.config.Routes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.StringJoiner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "routes",
    description = "Work with a file of routes.",
    subcommands = RoutesCommand.Check.class)
@Internal
public final class RoutesCommand {
  private RoutesCommand() {}

  @Command(
      name = "check",
      description =
          "Validate a file of routes, warn about settings that cannot work, and show where sample"
              + " alerts would go. Nothing is sent.")
  static final class Check extends Subcommand {
    @Parameters(
        paramLabel = "FILE",
        description = "The JSON file that you will store in the routes secret.")
    private Path file = Path.of("");

    @Override
    public Integer call() {
      Routes routes = Routes.parse(read());
      if (!routes.bad().isEmpty()) {
        var errors = new StringJoiner("; ", file + " is not valid: ", "");
        for (var bad : routes.bad()) {
          errors.add(
              (bad.route().startsWith("(") ? "" : "route " + bad.route() + ", ") + bad.inWords());
        }
        throw new Problem(errors.toString());
      }
      List<Table> tables = RouteTables.of(routes.valid());
      List<String> warnings =
          routes.valid().stream()
              .flatMap(
                  route ->
                      RouteWarnings.of(route).stream()
                          .map(warning -> "route " + route.name() + ", " + warning))
              .toList();
      var json = new LinkedHashMap<String, Object>(Table.json(tables));
      json.put("warnings", warnings);
      printResult(() -> json, () -> tables.forEach(terminal()::table));
      warnings.forEach(warning -> terminal().note("Warning: " + warning + "."));
      return 0;
    }

    private byte[] read() {
      try (InputStream in = Files.newInputStream(file)) {
        return in.readNBytes(Routes.MAX_BYTES + 1);
      } catch (IOException e) {
        throw Problem.cannotRead(file, e);
      }
    }
  }
}
