package io.hpmon.delivery.route.config;

import io.hpmon.Internal;
import java.net.URI;
import java.security.cert.Certificate;
import java.util.List;
import java.util.Map;

/**
 * Where a route posts to. The URL and the values of the headers are secrets.
 *
 * @param trusted if it is not empty, TLS trusts these certificates and no others
 */
@Internal
public record Endpoint(URI url, Map<String, String> headers, List<Certificate> trusted) {
  @Override
  public String toString() {
    return "an endpoint";
  }
}
