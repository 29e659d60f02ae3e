package io.hpmon.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Alert;
import io.hpmon.model.Finding;
import io.hpmon.model.Scope;
import io.hpmon.model.Severity;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Samples;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EventFormatTest {
  @Test
  void anEventIsACloudEventWithNothingEmpty() {
    Finding finding =
        Samples.finding("vision", Severity.WARNING)
            .reworded("Title", "Summary", List.of(), Map.of());
    var alert =
        new Alert(
            "abc",
            new Scope("111122223333", "cn-north-1"),
            FakeTime.START.plusMillis(750),
            Alert.State.RESOLVED,
            false,
            finding);
    assertThat(EventFormat.message(alert).body().replace('"', '\''))
        .isEqualTo(
            "{'specversion':'1.0','id':'abc','source':'hpmon/111122223333/cn-north-1','type':'compute-quota.stuck','subject':'arn:vision',"
                + "'time':'2027-03-01T09:00:00Z','data':{'state':'resolved','severity':'warning','key':'compute-quota.stuck|vision','name':'vision',"
                + "'title':'Title','summary':'Summary','link':'https://cn-north-1.console.amazonaws.cn/sagemaker/home?region=cn-north-1','attention':'tell'}}");
  }
}
