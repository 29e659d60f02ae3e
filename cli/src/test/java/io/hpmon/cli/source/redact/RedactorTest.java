package io.hpmon.cli.source.redact;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.cli.source.capture.Capture;
import io.hpmon.cli.source.capture.Capture.Call;
import io.hpmon.cli.source.capture.Reply;
import io.hpmon.cli.source.capture.Request;
import io.hpmon.model.Scope;
import io.hpmon.model.read.AwsOperation;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactorTest {
  private static final String ACCOUNT = "111122223333";

  private static Capture redacted(String account, Reply reply) {
    var call = new Call(new Request(AwsOperation.DescribeCluster, Map.of()), reply);
    return Redactor.redact(
        new Capture(
            new Scope(account, "us-west-2"), Instant.EPOCH, Map.of(), false, List.of(call)));
  }

  /** Both the argument and the result have single quotes. */
  private static String redacted(String body) {
    Capture capture = redacted(ACCOUNT, new Reply.Received(200, null, body.replace('\'', '"')));
    return ((Reply.Received) capture.calls().get(0).reply()).body().replace('"', '\'');
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'NewField':'moonshot'}",
        "{'NewStatus':'Moonshot'}",
        "{'NewObject':{'Status':'moonshot','Type':'moonshot','List':[['moonshot']]}}",
        "{'UseByTeam':{'moonshot':3,'111122223333':4}}",
        "{'ClusterName':'moonshot','UseByCluster':{'Moonshot':3}}",
        "{'InstanceGroups':[{'CurrentLabels':{'Moonshot':'x','Status':'moonshot'}}]}",
        "{'Tags':[{'Key':'moonshot','Value':'moonshot'}]}",
        "{'Payer':111122223333,'Other':1.11122223333E11}",
        "{'Status':'Stopped by moonshot'}",
        "{'Role':'arn:aws:iam::111122223333:role/moonshot/moonshot'}",
        "{'Bucket':'arn:aws:s3:::moonshot/key'}",
        "{'Topic':'arn:aws:sns:us-west-2:111122223333:moonshot'}",
        "{'Api':'arn:aws:execute-api:us-west-2:111122223333:moonshot/stage'}",
        "{'NextToken':'moonshot'}",
        "{'Broken':'moonshot'",
        "['moonshot']",
        "Blocked for moonshot",
        "<html><body><p>moonshot</p></body></html>",
        "<R><subnetSet><item><ownerId>111122223333</ownerId><note>moonshot</note></item></subnetSet></R>",
        "<R><tagSet><item><key>kubernetes.io/cluster/moonshot</key><value>moonshot</value></item>"
            + "<item><key>hpmon:fee</key><value>ask moonshot</value></item></tagSet></R>"
      })
  void aPrivateValueIsReplacedWhereverItIs(String body) {
    assertThat(redacted(body)).doesNotContainIgnoringCase("moonshot").doesNotContain("1122223333");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'ClusterStatus':'BrandNewStatus','FailureMessage':'','Missing':null,'Empty':{}}",
        "{'NewObject':{'NewCount':3,'Ratio':0.50,'On':true,'NewTime':1803891600.123}}",
        "{'NewObject':{'NewState':'Failed','InstanceType':'ml.p9.48xlarge'}}",
        "{'EndTime':253402300799,'Seen':'2027-03-01T09:00:00Z'}",
        "{'StatusDetails':{'NewPart':'UpdateFailed'}}",
        "{'InstanceGroups':[{'SlurmConfig':{'NodeType':'Controller'}}]}",
        "{'__type':'com.amazon.coral.service#AccessDeniedException'}",
        "<R><capacityReservationSet><item><state>payment-failed</state><newCount>4</newCount>"
            + "<tagSet><item><key>hpmon:fee</key><value>52000 USD</value></item>"
            + "<item><key>aws:ec2capacityreservation:incrementalRequestedQuantity</key>"
            + "<value>8</value></item></tagSet></item></capacityReservationSet></R>"
      })
  void whatSaysNothingAboutTheCustomerIsKept(String body) {
    assertThat(redacted(body)).isEqualTo(body);
  }

  @Test
  void aNameAndTheEndOfItsArnGetTheSameReplacement() {
    assertThat(
            redacted(
                "{'TrainingPlanName':'llm','Owner':'111122223333','TrainingPlanArn':"
                    + "'arn:aws:sagemaker:us-west-2:111122223333:training-plan/llm'}"))
        .isEqualTo(
            "{'TrainingPlanName':'redacted-2','Owner':'900000000001','TrainingPlanArn':"
                + "'arn:aws:sagemaker:us-west-2:900000000001:training-plan/redacted-2'}");
  }

  @Test
  void aControllerGroupCanStillBeFoundByItsName() {
    assertThat(redacted("{'InstanceGroups':[{'InstanceGroupName':'Acme-Controller'}]}"))
        .contains("'redacted-2-controller'");
  }

  @Test
  void aReplacementDoesNotDependOnTheValue() {
    var reply = new Reply.None("no route to proxy.acme.example");

    assertThat(redacted(ACCOUNT, reply)).isEqualTo(redacted("444455556666", reply));
    assertThat(redacted(ACCOUNT, reply).calls().get(0).reply())
        .isEqualTo(new Reply.None("redacted-2"));
  }

  @Test
  void theErrorHeaderKeepsOnlyItsCode() {
    var reply = new Reply.Received(400, "ThrottlingException:http://acme.example/", "");

    assertThat(redacted(ACCOUNT, reply).calls().get(0).reply())
        .isEqualTo(new Reply.Received(400, "ThrottlingException", ""));
  }
}
