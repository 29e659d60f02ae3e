package io.hpmon.aws.sagemaker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hpmon.aws.SdkSageMaker;
import io.hpmon.delivery.route.Http.Reply;
import io.hpmon.model.Kind;
import io.hpmon.model.Plan;
import io.hpmon.model.ReadFault;
import io.hpmon.model.money.Extension;
import io.hpmon.model.read.Lookup;
import io.hpmon.poll.ReadException;
import io.hpmon.poll.read.LookupRunner;
import io.hpmon.rules.capacity.CapacityReservation;
import io.hpmon.support.Json;
import io.hpmon.support.Tasks;
import io.hpmon.testing.FakeAccount;
import io.hpmon.testing.FakeTime;
import io.hpmon.testing.Harness;
import io.hpmon.testing.Loopback;
import io.hpmon.testing.Vendor;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** The lookups through the real SDK client, against replies written from the API's reference. */
class LookupCallsTest {
  private static final Plan PLAN = (Plan) new FakeAccount(Harness.HOME).plan("llm").view(false);

  private final List<String> requests = new CopyOnWriteArrayList<>();

  /**
   * The server gives the replies in order. They are written with single quotes in place of double
   * quotes.
   */
  private <T> T ask(Lookup<T> lookup, String... replies) throws Exception {
    return with(client -> client.lookUp(lookup, Duration.ofMinutes(1)), replies);
  }

  private interface Use<T> {
    T of(SdkSageMaker client) throws ReadException;
  }

  private <T> T with(Use<T> use, String... replies) throws Exception {
    try (var server =
        new Loopback(
            exchange -> {
              requests.add(
                  exchange.getRequestHeaders().getFirst("X-Amz-Target")
                      + " "
                      + new TreeMap<>(
                              Json.parse(
                                      new String(exchange.getRequestBody().readAllBytes(), UTF_8))
                                  .fields())
                          .toString()
                          .replace(PLAN.arn(), "ARN"));
              String reply =
                  replies[requests.size() - 1].replace("ARN", PLAN.arn()).replace('\'', '"');
              Vendor.send(exchange, new Reply(reply.contains("__type") ? 400 : 200, reply, null));
            })) {
      return use.of(
          new SdkSageMaker(
              Loopback.clients().sageMaker("us-west-2", server.url()), Harness.HOME, null));
    }
  }

  @Test
  void offersComeShortestFirstAndOneWithoutTimesIsLeftOut() throws Exception {
    List<Extension> offers =
        ask(
            Lookup.offers(PLAN),
            "{'TrainingPlanExtensionOfferings':[{'TrainingPlanExtensionOfferingId':'b','StartDate':1.8E9,'DurationHours':48},{'TrainingPlanExtensionOfferingId':'a','StartDate':1800000000,'EndDate':1800086400.5,'UpfrontFee':'7.50','CurrencyCode':'USD'},{'TrainingPlanExtensionOfferingId':'c'}]}");
    assertThat(offers)
        .extracting(Extension::inWords)
        .containsExactly(
            "1 day more, to Sat 16 Jan 08:00 UTC: 7.50 USD",
            "2 days more, to Sun 17 Jan 08:00 UTC: no price given");
    assertThat(requests)
        .containsExactly("SageMaker.SearchTrainingPlanOfferings {TrainingPlanArn=ARN}");
  }

  @Test
  void twoAttemptsAtOneOfferAreTwoExtensions() throws Exception {
    String attempt =
        "{'TrainingPlanExtensionOfferingId':'a','StartDate':1,'EndDate':2,'ExtendedAt':";
    assertThat(
            ask(
                Lookup.history(PLAN),
                "{'TrainingPlanExtensions':["
                    + attempt
                    + "5,'Status':'Failed'},"
                    + attempt
                    + "6,'Status':'Pending'}],'NextToken':null}"))
        .extracting(Extension::id)
        .hasSize(2)
        .doesNotHaveDuplicates();
  }

  @Test
  void jobsAreFoundBehindAnEmptyPage() throws Exception {
    assertThat(
            ask(
                Lookup.jobs(PLAN),
                "{'TrainingJobSummaries':[],'NextToken':'t'}",
                "{'TrainingJobSummaries':[{'TrainingJobName':'pretrain'}]}"))
        .containsExactly("pretrain");
    assertThat(requests.get(1))
        .isEqualTo(
            "SageMaker.ListTrainingJobs {MaxResults=100, NextToken=t, StatusEquals=InProgress,"
                + " TrainingPlanArnEquals=ARN}");
  }

  @Test
  void onlyAppsThatRunOnThePlanCount() throws Exception {
    assertThat(
            ask(
                Lookup.apps(PLAN),
                "{'Apps':[{'AppName':'default','SpaceName':'lab','Status':'InService','ResourceSpec':{'TrainingPlanArn':'ARN'}},{'AppName':'old','Status':'Deleted','ResourceSpec':{'TrainingPlanArn':'ARN'}},{'AppName':'free','Status':'InService','ResourceSpec':{'TrainingPlanArn':'None'}}]}"))
        .containsExactly("lab/default");
  }

  @Test
  void anEndpointNamesItsPlans() throws Exception {
    assertThat(
            ask(
                Lookup.plansOfEndpoint("chat"),
                "{'ProductionVariants':[{},{'CapacityReservationConfig':{'MlReservationArn':'ARN'}}]}"))
        .containsExactly(PLAN.arn());
  }

  @Test
  void aReservationNeedsOnlyItsArnAndMayHaveNoEnd() throws Exception {
    assertThat(
            ask(
                Lookup.list(Kind.RESERVATION),
                "{'CapacityReservationSummaries':[{},{'SMCapacityReservationArn':'arn:x/smcr-1','StartTime':5}]}"))
        .map(CapacityReservation.class::cast)
        .singleElement()
        .extracting(CapacityReservation::name, CapacityReservation::start, CapacityReservation::end)
        .containsExactly("smcr-1", Instant.ofEpochSecond(5), null);
  }

  @Test
  void aDenialNamesTheOperationThatWasMade() {
    assertThatThrownBy(() -> ask(Lookup.endpoints(), "{'__type':'AccessDeniedException'}"))
        .isInstanceOfSatisfying(
            ReadException.class,
            error ->
                assertThat(error.fault())
                    .extracting(ReadFault::operation, ReadFault::denied)
                    .containsExactly("ListEndpoints", true));
  }

  @Test
  void aThrottledLookupGoesOnFromItsPage() throws Exception {
    List<String> jobs =
        with(
            client ->
                new LookupRunner(scope -> client, Harness.HOME, new FakeTime(), Tasks.SERIAL)
                    .ask(Lookup.jobs(PLAN))
                    .found(),
            "{'TrainingJobSummaries':[{'TrainingJobName':'a'}],'NextToken':'t'}",
            "{'__type':'ThrottlingException'}",
            "{'TrainingJobSummaries':[{'TrainingJobName':'b'}]}");
    assertThat(jobs).containsExactly("a", "b");
    assertThat(requests)
        .extracting(request -> request.contains("NextToken=t"))
        .containsExactly(false, true, true);
  }

  @Test
  void aSearchForOneLengthNamesItInHours() throws Exception {
    ask(Lookup.offers(PLAN, Duration.ofDays(7)), "{}");
    assertThat(requests)
        .containsExactly(
            "SageMaker.SearchTrainingPlanOfferings {DurationHours=168, TrainingPlanArn=ARN}");
  }
}
