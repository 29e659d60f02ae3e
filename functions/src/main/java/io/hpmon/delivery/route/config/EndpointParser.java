package io.hpmon.delivery.route.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hpmon.support.ErrorLog;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads where one route posts to: its URL, its headers, and the certificates that it trusts. */
final class EndpointParser {
  private static final String PAGERDUTY_US = "https://events.pagerduty.com/v2/enqueue";
  private static final String ALERTMANAGER_PATH = "/api/v2/alerts";
  private static final String AUTHORIZATION = "Authorization";
  private static final String HEADER_VALUE = "[ -~]+";
  private static final Pattern HOST_AND_PORT =
      Pattern.compile("(?:\\[[^]]+]|[\\w.-]+)(?::0*(\\d{1,9})|:)?");

  /** The request sets these itself, or Java's HTTP client leaves them out without an error. */
  private static final Pattern RESERVED_HEADER =
      Pattern.compile(
          "(?i)host|connection|keep-alive|upgrade|via|origin|trailer|transfer-encoding|content-(type|length|transfer-encoding)|access-control-request-.*|sec-.*");

  private EndpointParser() {}

  /** Null if the URL is missing or malformed. */
  static @Nullable Endpoint read(EntryFields fields, Route.To to) {
    URI url = url(fields, to);
    Map<String, String> headers = headers(fields);
    List<Certificate> trusted = certificates(fields);
    return url == null ? null : new Endpoint(url, headers, trusted);
  }

  private static @Nullable URI url(EntryFields fields, Route.To to) {
    boolean allowHttp = fields.flag("allowHttp");
    String expected = "a URL like https://host/path";
    String text =
        to == Route.To.PAGERDUTY && !fields.has("url")
            ? PAGERDUTY_US
            : fields.required("url", "(?i)https?://[^\\s/?#]\\S*", expected);
    if (text == null) {
      return null;
    }
    try {
      var url = new URI(to == Route.To.ALERTMANAGER ? withAlertmanagerPath(text) : text);
      problem(url, allowHttp).ifPresent(problem -> fields.error("url", problem));
      return url;
    } catch (URISyntaxException e) {
      // Do not log the exception itself, because its message contains the URL.
      ErrorLog.log("reading a route's url", new IllegalArgumentException(e.getReason()));
      fields.invalid("url", expected + ", with any special character percent-encoded");
      return null;
    }
  }

  /**
   * The host is matched here, because {@link URI#getHost} does not know names with an underscore.
   */
  private static Optional<String> problem(URI url, boolean allowHttp) {
    Matcher authority = HOST_AND_PORT.matcher(url.getRawAuthority());
    if (url.getRawAuthority().contains("@")) {
      return Optional.of("it must be a URL with no user or password");
    } else if (url.getRawFragment() != null) {
      return Optional.of("it must be a URL with no # in it");
    } else if (!authority.matches()) {
      return Optional.of(
          "its host must be an IP address or a name in ASCII, and its port a number");
    }
    int port = Integer.parseInt(requireNonNullElse(authority.group(1), "443"));
    if (port == 0 || port > 65_535) {
      return Optional.of("its port must be from 1 to 65535");
    }
    return url.getScheme().equalsIgnoreCase("http") && !allowHttp
        ? Optional.of("it must be https, unless allowHttp is true")
        : Optional.empty();
  }

  private static String withAlertmanagerPath(String url) {
    int query = url.contains("?") ? url.indexOf('?') : url.length();
    int end = query;
    while (url.charAt(end - 1) == '/') {
      end--;
    }
    String base = url.substring(0, end);
    return base
        + (base.endsWith(ALERTMANAGER_PATH) ? "" : ALERTMANAGER_PATH)
        + url.substring(query);
  }

  private static Map<String, String> headers(EntryFields fields) {
    var headers = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
    String authorization =
        fields.optional("authorization", HEADER_VALUE, "one line of ASCII, like Bearer TOKEN");
    if (authorization != null) {
      headers.put(AUTHORIZATION, authorization);
    }
    fields
        .object("headers", "{\"X-Scope-OrgID\": \"ml\"}")
        .forEach(
            (key, value) -> {
              String name = key.toString();
              String field = "headers." + EntryFields.quoted(name);
              if (!name.matches("[\\w!#$%&'*+.^`|~-]+")) {
                fields.error(
                    field, "a header's name cannot have spaces or a colon, and must be ASCII");
              } else if (RESERVED_HEADER.matcher(name).matches()) {
                fields.error(field, "this header cannot be set");
              } else if (!(value instanceof String text) || !text.strip().matches(HEADER_VALUE)) {
                fields.error(field, "it must be one line of ASCII, in quotes");
              } else if (headers.put(name, text.strip()) != null) {
                fields.error(field, "this header is given twice");
              }
            });
    return headers;
  }

  private static List<Certificate> certificates(EntryFields fields) {
    String expected = "the text of a PEM certificate, with \\n for each line break";
    String pem = fields.optional("caCertificate", "(?s).*-----BEGIN CERTIFICATE-----.*", expected);
    if (pem == null) {
      return List.of();
    }
    try {
      return List.copyOf(
          CertificateFactory.getInstance("X.509")
              .generateCertificates(new ByteArrayInputStream(pem.getBytes(UTF_8))));
    } catch (CertificateException e) {
      ErrorLog.log(
          "reading a route's caCertificate", new IllegalArgumentException("it is malformed"));
      fields.invalid("caCertificate", expected);
      return List.of();
    }
  }
}
