package io.hpmon.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.support.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Problems that a new user may meet outside the product itself: the settings of SAM and AWS, and a
 * small heap.
 */
class FirstUseIT {
  @TempDir private Path folder;

  @Test
  void hpmonUsesTheStackInSamconfigUnlessAnOptionOverridesIt() throws Exception {
    Path config = folder.resolve("samconfig.toml");
    Files.writeString(
        config,
        """
        [default.global.parameters]
        stack_name = 'other'
        region = 'eu-north-1'
        [default.deploy.parameters]
        stack_name = 'gpus'
        """);
    String home = "-Dhpmon.home=" + folder;
    var noRegion = HpmonRun.signedIn(Map.of("AWS_DEFAULT_REGION", ""));

    HpmonRun.run(List.of(home), noRegion, "status").failedWith("no stack gpus in eu-north-1");
    HpmonRun.run(List.of(home), HpmonRun.signedIn(Map.of()), "status")
        .failedWith("no stack gpus in us-west-2");
    HpmonRun.run(List.of(home), noRegion, "status", "--stack", "mine", "--region", "us-east-2")
        .failedWith("no stack mine in us-east-2");

    Files.writeString(config, "[default.deploy.parameters]\nprofile = 'platform'\n");
    HpmonRun.run(List.of(home), Map.of(), "status")
        .failedWith("no AWS profile platform, which samconfig.toml names");
    HpmonRun.run(List.of(home), HpmonRun.signedIn(Map.of()), "status")
        .failedWith("no stack hyperpod-monitor");

    Files.writeString(config, "version = 0.1\nregion = us-west-2\n");
    HpmonRun.run(List.of(home), noRegion, "status")
        .failedWith("samconfig.toml is not valid TOML at line 2");
    HpmonRun.run(List.of(home), HpmonRun.signedIn(Map.of()), "status", "--stack", "mine")
        .failedWith("no stack mine in us-west-2");
  }

  @Test
  void aNamedEnvironmentWinsOverTheVariablesAndInheritsNothing() throws Exception {
    Path config = folder.resolve("samconfig.toml");
    Files.writeString(
        config,
        """
        [default.global.parameters]
        stack_name = 'gpus'
        profile = 'platform'
        [prod.global.parameters]
        stack_name = 'gpus-prod'
        region = 'eu-north-1'
        [nameless.deploy.parameters]
        region = 'eu-north-1'
        """);
    List<String> home = List.of("-Dhpmon.home=" + folder);
    var signedIn = HpmonRun.signedIn(Map.of());

    HpmonRun.run(home, signedIn, "status", "--config-env", "prod")
        .failedWith("no stack gpus-prod in eu-north-1");
    HpmonRun.run(home, signedIn, "--config-env", "prod", "report", "--region", "us-east-2")
        .failedWith("no stack gpus-prod in us-east-2");
    HpmonRun.run(
            signedIn,
            "cost",
            "--config-file",
            config.toString(),
            "--config-env",
            "prod",
            "--stack-name",
            "mine")
        .failedWith("no stack mine in eu-north-1");
    HpmonRun.run(home, signedIn, "status", "--config-env", "default")
        .failedWith("no AWS profile platform, which samconfig.toml names");
    HpmonRun.run(home, signedIn, "status", "--config-env", "nameless")
        .failedWith("has no stack_name");
    HpmonRun.run(home, signedIn, "status", "--config-env", "prd")
        .failedWith("has no environment prd. It has default, nameless and prod.");
    HpmonRun.run(signedIn, "status", "--config-env", "prod").failedWith("needs a samconfig.toml");
  }

  @Test
  void aProfileThatGivesNoCredentialsSaysWhyHoweverItWasChosen() throws Exception {
    Path config =
        Files.writeString(
            folder.resolve("config"),
            """
            [profile team]
            sso_session = company
            sso_account_id = 111122223333
            sso_role_name = Reader
            [sso-session company]
            sso_region = us-east-1
            sso_start_url = https://sso.example.com/start
            [default]
            sso_account_id = 111122223333
            sso_role_name = Reader
            sso_region = us-east-1
            sso_start_url = https://sso.example.com/start
            [profile bare]
            region = us-west-2
            """);
    var noProfile = Map.of("AWS_CONFIG_FILE", config.toString(), "HOME", folder.toString());
    Function<String, Map<String, String>> profile =
        name ->
            Map.of(
                "AWS_CONFIG_FILE",
                config.toString(),
                "HOME",
                folder.toString(),
                "AWS_PROFILE",
                name);

    HpmonRun.run(profile.apply("team"), "status").failedWith("run aws sso login --profile team");
    HpmonRun.run(noProfile, "status", "--profile", "team")
        .failedWith("run aws sso login --profile team");
    HpmonRun.run(noProfile, "status").failedWith("run aws sso login --profile default");
    HpmonRun.run(profile.apply("taem"), "status")
        .failedWith("no AWS profile taem, which AWS_PROFILE names");
    HpmonRun.run(profile.apply("bare"), "status").failedWith("no AWS credentials were found");
  }

  @Test
  void runningOutOfMemoryIsAnErrorAndNeverLooksLikeAResult() throws Exception {
    Files.writeString(folder.resolve("big.json"), "[" + "{\"a\":1},".repeat(2_000_000) + "{}]");
    String[] check = {"check", "--from", folder.toString()};
    HpmonRun.run(List.of("-Xmx48m"), Map.of(), check).failedWith("ran out of memory");

    Files.writeString(
        folder.resolve("cluster.json"),
        Json.write(
            Map.of(
                "ClusterArn",
                "arn:aws:sagemaker:us-west-2:111122223333:cluster/c1",
                "ClusterName",
                "prod",
                "ClusterStatus",
                "Failed")));
    assertThat(HpmonRun.run(List.of("-Xmx48m"), Map.of(), check).code()).isEqualTo(2);
  }

  @Test
  void theDemoRunsWhateverEndpointsTheUserPrefers() throws Exception {
    assertThat(
            HpmonRun.run(
                    Map.of("AWS_USE_FIPS_ENDPOINT", "true", "AWS_USE_DUALSTACK_ENDPOINT", "true"),
                    "demo")
                .ok())
        .contains("llm-pretrain");
  }
}
