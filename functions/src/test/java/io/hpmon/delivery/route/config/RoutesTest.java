package io.hpmon.delivery.route.config;

import static io.hpmon.testing.FakeRoutes.KEY;
import static io.hpmon.testing.FakeRoutes.route;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.delivery.route.service.RouteService;
import io.hpmon.model.health.BadRoute;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutesTest {
  private static Routes parse(String json) {
    return Routes.parse(json.replace('\'', '"').getBytes(UTF_8));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'to':'pagerduty'|routingKey: it is missing",
        "'to':'pagerduty','routingKey':'SECRET key'|routingKey: it must be",
        "'to':'pager'|to: it must be pagerduty, slack",
        "'to':'slack'|url: it is missing",
        "'to':'slack','url':'http://SECRET/a'|url: it must be https",
        "'to':'slack','url':'https://me:SECRET@a/b'|url: it must be a URL",
        "'to':'slack','url':'https://a/SECRET^'|url: it must be a URL",
        "'to':'slack','url':'https://a/b#SECRET'|url: it must be a URL with no #",
        "'to':'slack','url':'https://a:SECRET/b'|and its port a number",
        "'to':'slack','url':'https://a:65536/SECRET'|its port must be from 1 to 65535",
        "'to':'slack','url':'https://a/${SECRET}'|seems to have a placeholder",
        "'to':'slack','url':'${SECRET}'|seems to have a placeholder",
        "'to':'slack','url':'https://a','mention':'@SECRET'|mention: it must be here, channel",
        "'to':'teams','url':'https://a','mention':'here'|mention: no such field",
        "'to':'slack','url':'https://a','headers':{'A':'SECRET'}|headers: no such field",
        "'to':'webhook','url':'https://a','headers':['A: SECRET']|headers: it must be an object",
        "'to':'webhook','url':'https://a','headers':{'A':1}|headers.A: it must be one line",
        "'to':'webhook','url':'https://a','headers':{'A':'SECRET\\n"
            + "B: c'}|headers.A: it must be one line",
        "'to':'webhook','url':'https://a','headers':{'A: SECRET':'b'}|cannot have spaces or a"
            + " colon",
        "'to':'webhook','url':'https://a','headers':{'host':'SECRET'}|headers.host: this header"
            + " cannot be set",
        "'to':'webhook','url':'https://a','authorization':'a','headers':{'authorization':'SECRET'}|given"
            + " twice",
        "'to':'teams','url':'https://a','caCertificate':'/etc/SECRET.pem'|caCertificate: it must be"
            + " the text of a PEM",
        "'to':'teams','url':'https://a','caCertificate':'-----BEGIN CERTIFICATE-----\\n"
            + "SECRET'|caCertificate: it must be the text of a PEM",
        "'to':'slack','url':'https://a','allowHttp':'true'|allowHttp: it must be true or false",
        "'to':'slack','url':'https://a','routingKey':'SECRET'|routingKey: no such field",
        "'to':'slack','url':'https://a','mach':{}|mach: no such field",
        "'to':'slack','url':'https://a','https://SECRET':1|a field with an odd name",
        "'to':'slack','url':'https://a','match':null|match: it must be an object",
        "'to':'slack','url':'https://a','match':{'teams':['a']}|match.teams: no such attribute",
        "'to':'slack','url':'https://a','match':{'team':'a'}|match.team: it must be a list",
        "'to':'slack','url':'https://a','match':{'team':[]}|match.team: it must be a list",
        "'to':'slack','url':'https://a','match':{'team':['vis*']}|a whole name",
        "'to':'slack','url':'https://a','match':{'type':['quota.*']}|match.type",
        "'to':'slack','url':'https://a','match':{'severity':['Critical']}|one of info, warning,"
            + " critical",
        "'to':'slack','url':'https://a','match':{'account':[111122223333]}|in quotes",
        "'to':'webhook','url':'https://a','authorization':'SECRET\\n"
            + "Host: b'|authorization: it must be one line"
      })
  void anErrorNamesTheRouteAndFieldButNoValueAndOtherRoutesStayValid(String fields, String error) {
    Routes routes =
        parse("{'routes':[" + route("good", "slack") + ",{'name':'bad'," + fields + "}]}");
    assertThat(routes.valid()).extracting(Route::name).containsExactly("good");
    assertThat(routes.bad())
        .singleElement()
        .satisfies(
            bad -> {
              assertThat(bad.route()).isEqualTo("bad");
              assertThat(bad.inWords()).contains(error).doesNotContain("SECRET");
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "``|it is empty",
        "SECRET|not valid JSON at line 1",
        "{'routes':[],}|not valid JSON",
        "{'routes':[]} SECRET|not valid JSON",
        "{'routes':[]}{}|more follows",
        "{'routes':[{'match':{},'match':{}}]}|a field is given twice",
        "[]|it must be an object",
        "{'routes':[],'route':[]}|route is not a field"
      })
  void aSecretThatIsNoListOfRoutesSaysWhyWithoutQuotingIt(String json, String error) {
    Routes routes = parse(json);
    assertThat(routes.unknown()).isTrue();
    assertThat(routes.bad().get(0).inWords()).contains(error).doesNotContain("SECRET");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true"})
  void theSecretIsReadInUtf8OrUtf16WithAByteOrderMark(String charset, boolean mark) {
    String json =
        (mark ? "\ufeff" : "") + "{\r\n\t'routes': [" + route("équipe", "pagerduty") + "]\r\n}\r\n";
    Routes routes = Routes.parse(json.replace('\'', '"').getBytes(Charset.forName(charset)));
    assertThat(routes.valid()).extracting(Route::name).containsExactly("équipe");
    assertThat(
            routes
                + " "
                + routes.valid().get(0).endpoint()
                + RouteService.of(routes.valid().get(0)))
        .doesNotContain(KEY, "to.test");
  }

  @Test
  void twoRoutesOfOneNameAreBothRefusedAndSoAreMoreThanFifty() {
    assertThat(
            parse("{'routes':[" + route("a", "slack") + "," + route("a", "webhook") + "]}").valid())
        .isEmpty();
    for (int count : List.of(50, 51)) {
      String all =
          IntStream.range(0, count)
              .mapToObj(n -> route("r" + n, "slack"))
              .collect(Collectors.joining(","));
      assertThat(parse("{'routes':[" + all + "]}").valid()).hasSize(count == 50 ? 50 : 0);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "pagerduty,,https://events.pagerduty.com/v2/enqueue",
    "alertmanager,https://am:9093,https://am:9093/api/v2/alerts",
    "alertmanager,https://am/api/v2/alerts//?a=/b/,https://am/api/v2/alerts?a=/b/",
    "webhook,https://my_host:8443/a,https://my_host:8443/a",
    "webhook,https://[::1]:8443,https://[::1]:8443",
    "alertmanager,https://am/prefix/,https://am/prefix/api/v2/alerts",
    "alertmanager,https://am/api/v2/alerts,https://am/api/v2/alerts"
  })
  void theUrlIsCompleted(String to, String url, String posted) {
    Routes routes =
        parse(
            "{'routes':[{'name':'a','to':'"
                + to
                + "',"
                + (url == null ? "'routingKey':'k'" : "'url':'" + url + "'")
                + "}]}");
    assertThat(routes.valid().get(0).endpoint().url()).hasToString(posted);
  }

  @Test
  void spacesAroundANameDoNotKeepItFromMatching() {
    assertThat(
            parse("{'routes':[" + route("a", "slack", "'match':{'team':[' vision ']}") + "]}")
                .valid())
        .singleElement()
        .extracting(Route::match)
        .isEqualTo(
            parse("{'routes':[" + route("a", "slack", "'match':{'team':['vision']}") + "]}")
                .valid()
                .get(0)
                .match());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "webhook|'match':{'account':['111122223333'],'region':['us-west-2']},'authorization':'Bearer"
            + " a'|1",
        "webhook|'match':{'account':['1111']}|0",
        "webhook|'match':{'region':['oregon']}|0",
        "slack|'authorization':'Bearer a'|0"
      })
  void accountsRegionsAndAuthorizationsAreChecked(String to, String fields, int valid) {
    assertThat(parse("{'routes':[" + route("a", to, fields) + "]}").valid()).hasSize(valid);
  }

  @Test
  void aRouteWithoutANameIsIdentifiedByItsPosition() {
    assertThat(parse("{'routes':[" + route("a", "slack") + ",{'ulr':'x'}]}").bad())
        .singleElement()
        .extracting(BadRoute::inWords)
        .asString()
        .contains("route 2, name: it is missing", "route 2, ulr: no such field");
  }

  @Test
  void aSecretMayBeAsLargeAsSecretsManagerAllows() {
    String full = "{'routes':[]}" + " ".repeat(Routes.MAX_BYTES - 13);

    assertThat(parse(full).bad()).isEmpty();
    assertThat(parse(full + " ").bad())
        .singleElement()
        .extracting(BadRoute::inWords)
        .asString()
        .contains("64 KiB");
  }
}
