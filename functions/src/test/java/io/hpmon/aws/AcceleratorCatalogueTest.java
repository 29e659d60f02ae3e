package io.hpmon.aws;

import static org.assertj.core.api.Assertions.assertThat;

import io.hpmon.model.Accelerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.sagemaker.model.ClusterInstanceType;
import software.amazon.awssdk.services.sagemaker.model.ReservedCapacityInstanceType;

class AcceleratorCatalogueTest {
  @Test
  void everyInstanceTypeThatTheSdkKnowsIsClassified() {
    assertThat(
            Stream.concat(
                    ClusterInstanceType.knownValues().stream(),
                    ReservedCapacityInstanceType.knownValues().stream())
                .map(Object::toString))
        .hasSizeGreaterThan(100)
        .allSatisfy(
            type -> {
              Accelerator accelerator = Accelerator.of(type);
              assertThat(accelerator.type()).as(type).isNotEqualTo(Accelerator.Type.UNKNOWN);
              assertThat(accelerator.perInstance() > 0)
                  .as(type)
                  .isEqualTo(type.matches("ml\\.(p|g|trn|inf).*"));
            });
  }
}
