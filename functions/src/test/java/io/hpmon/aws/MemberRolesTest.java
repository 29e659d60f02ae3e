package io.hpmon.aws;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Scope;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemberRolesTest {
  @ParameterizedTest
  @CsvSource({
    "us-west-2,aws",
    "cn-north-1,aws-cn",
    "us-gov-west-1,aws-us-gov",
    "eusc-de-east-1,aws-eusc",
    "us-iso-east-1,aws-iso",
    "eu-future-9,aws"
  })
  void theRoleIsInTheRegionsPartition(String region, String partition) {
    assertThat(MemberRoles.roleArn(new Scope("111122223333", region), "Reader"))
        .isEqualTo("arn:" + partition + ":iam::111122223333:role/Reader");
  }
}
