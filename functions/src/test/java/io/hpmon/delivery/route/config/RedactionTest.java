package io.hpmon.delivery.route.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactionTest {
  private static final String ROUTES =
      """
      {"routes": [{"name": "a", "to": "webhook",
        "url": "https://irm.corp.test:8443/services/T01/p%C3%A4th?sig=Ab%2Bcd99&to=ml",
        "authorization": "Basic YW5hOmh1bnRlcg==",
        "headers": {"X-Api-Key": "0123456789abcdefQRSTUVWXYZ", "X-Sign": "!?!?"}}]}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "no_service|no_service",
        "label team is required|label team is required",
        "X-Api-Key is missing|X-Api-Key is missing",
        "Cannot POST /services/T01/p%C3%A4th?sig=Ab%2Bcd99|Cannot POST /[removed]",
        "bad path \\/SERVICES\\/t01\\/päth|bad path \\/[removed]",
        "signature Ab+cd99 expired|signature [removed] expired",
        "unknown host irm.corp.test:8443|unknown host [removed]",
        "user ana has no password hunter|user [removed] has no password [removed]",
        "got YW5hOmh1bnRlcg%3D%3D|got [removed]%3D%3D",
        "key ending in 6789, or RSTUVWXY...|key ending in [removed], or [removed]...",
        "token QRSTUVW... is wrong|token [removed]... is wrong",
        "no service at %22ml%22 or \\u0022ml\\n"
            + "ml|no service at %22[removed]%22 or \\u0022[removed]\\n"
            + "[removed]",
        "key=x0123456789abcdefQRSTUVWXYZx|key=x[removed]x",
        "got zz456789abcdefQRzz|got [removed]",
        "sign !?!? is wrong|sign [removed] is wrong",
        "`a\tb\033[31m`|a b [31m"
      })
  void everyPartOfASecretIsTakenOutAndTheRestStays(String reply, String quoted) {
    assertThat(new Redaction(Routes.parse(ROUTES.getBytes(UTF_8)).valid().get(0)).apply(reply))
        .isEqualTo(quoted);
  }
}
