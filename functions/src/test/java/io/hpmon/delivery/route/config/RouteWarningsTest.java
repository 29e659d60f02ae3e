package io.hpmon.delivery.route.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RouteWarningsTest {
  private static List<String> warnings(String fields) {
    Routes routes =
        Routes.parse(
            ("{'routes':[{'name':'a'," + fields + "}]}").replace('\'', '"').getBytes(UTF_8));
    assertThat(routes.bad()).isEmpty();
    return RouteWarnings.of(routes.valid().get(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'to':'pagerduty','routingKey':'u+SECRETbbCCCC_dd-ee'|routingKey: it has 20 characters,"
            + " like a REST API key",
        "'to':'pagerduty','routingKey':'SECRET'|routingKey: it has 6 characters. ",
        "'to':'pagerduty','routingKey':'${SECRET_KEY_OF_PAGERDUTY_ONCALL}'|routingKey: it seems to"
            + " have a placeholder",
        "'to':'pagerduty','routingKey':'THE-INTEGRATION-KEY'|routingKey: it seems to have a"
            + " placeholder",
        "'to':'pagerduty','routingKey':'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx'|routingKey: it seems to"
            + " have a placeholder",
        "'to':'slack','url':'https://hooks.slack.com/services/...'|url: it seems to have a"
            + " placeholder",
        "'to':'slack','url':'https://a/$SECRET'|url: it seems to have a placeholder",
        "'to':'teams','url':'https://hooks.example.com/SECRET'|url: its host is a placeholder",
        "'to':'webhook','url':'https://my_host/SECRET'|url: its host's name has an underscore",
        "'to':'webhook','url':'https://a','authorization':'Bearer <SECRET>'|authorization: it"
            + " seems",
        "'to':'webhook','url':'https://a','authorization':'Bearer TOKEN'|authorization: it seems",
        "'to':'webhook','url':'https://a','headers':{'X-Org':'{{ SECRET }}'}|headers.X-Org: it"
            + " seems",
        "'to':'slack','url':'https://a','match':{'team':['vision','Vision']}|no team can be called"
            + " Vision. AWS allows lower-case",
        "'to':'slack','url':'https://a','match':{'team':['vision,speech']}|called vision,speech."
            + " List several",
        "'to':'slack','url':'https://a','match':{'cluster':['a,b']}|match.cluster: no cluster can"
            + " be called a,b",
        "'to':'slack','url':'https://a','match':{'cluster':['prod_1']}|no cluster can be called"
            + " prod_1"
      })
  void whatCannotWorkIsNamedWithoutItsSecret(String fields, String warning) {
    assertThat(warnings(fields))
        .singleElement()
        .asString()
        .contains(warning)
        .doesNotContain("SECRET");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'to':'pagerduty','routingKey':'0123456789abcdef0123456789abcdef','match':{'team':['a','ml-2'],'cluster':['Prod-1']}",
        "'to':'webhook','url':'http://my_host/a?TOKEN=b','allowHttp':true,'authorization':'Token"
            + " a$b'",
        "'to':'teams','url':'https://a.test:443/invoke?api-version=1&sp=%2Ftriggers%2Fmanual%2Frun&sig=a-B_c%C3%BC%FF'"
      })
  void aRouteThatCanWorkGetsNoWarning(String fields) {
    assertThat(warnings(fields)).isEmpty();
  }
}
