package io.hpmon.release;

import io.hpmon.e2e.Template;
import io.hpmon.support.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** The parameters, outputs and logical ids of a template, which existing stacks rely on. */
final class TemplateFacts {
  static final Map<String, String> EVERY_CONDITION_ON =
      Map.of(
          "AlertEmail", "ops@example.com",
          "KmsKeyArn", "key",
          "Accounts", "organization",
          "SlackWorkspaceId", "T1",
          "SlackChannelId", "C1",
          "TeamsTenantId", "tenant",
          "TeamsTeamId", "team",
          "TeamsChannelId", "channel");

  private TemplateFacts() {}

  static List<String> of(String file, Template template) {
    var facts = new ArrayList<String>();
    var required = new TreeSet<String>();
    for (String name : template.declared().fields().keySet()) {
      Document parameter = template.declared().child(name);
      String lead = "parameter " + name + " ";
      facts.add(lead + "type " + parameter.text("Type"));
      if (parameter.fields().get("Default") instanceof String value) {
        facts.add(lead + "default '" + value + "'");
      } else {
        required.add(name);
      }
      if (parameter.fields().get("AllowedValues") instanceof List<?> values) {
        values.forEach(value -> facts.add(lead + "allows " + value));
      }
    }
    // A new required parameter breaks deploys. They share one line, so that adding one changes it.
    facts.add("requires " + required);
    template.outputs().keySet().forEach(name -> facts.add("output " + name));
    template.types().forEach((id, type) -> facts.add("resource " + id + " " + type));
    return facts.stream().map(fact -> file + " " + fact).toList();
  }
}
