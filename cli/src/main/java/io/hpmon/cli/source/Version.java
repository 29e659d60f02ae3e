package io.hpmon.cli.source;

import io.hpmon.Internal;

/** The version of the product. A test keeps it equal to the template's output and the poms. */
@Internal
public final class Version {
  public static final String CURRENT = "1.2.0";

  private Version() {}
}
