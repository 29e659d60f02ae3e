package io.hpmon.rules.engine;

import io.hpmon.Internal;
import io.hpmon.model.AlertType;
import io.hpmon.model.Basis;
import io.hpmon.model.Matter;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.model.Subject;

/** Something that a rule found, as typed values. It gets its words only if it is sent. */
@Internal
public interface Fact {
  AlertType type();

  Subject subject();

  default Severity severity() {
    return type().highest();
  }

  /** A condition fires again when this changes. */
  default String fingerprint() {
    return "";
  }

  /** What later polls need to know of a condition. */
  default Basis basis() {
    return Basis.NONE;
  }

  void word(Draft draft);

  default Matter matter(Scope scope) {
    return subject().matter(type(), severity(), scope);
  }
}
