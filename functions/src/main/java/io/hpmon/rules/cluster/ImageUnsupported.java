package io.hpmon.rules.cluster;

import io.hpmon.model.AlertType;
import io.hpmon.model.Cluster;
import io.hpmon.model.Group;
import io.hpmon.model.Words;
import io.hpmon.review.Draft;
import java.util.List;
import java.util.stream.Stream;

/**
 * A cluster runs a machine image that AWS no longer supports.
 *
 * @param groups empty if AWS says so only of the cluster as a whole
 */
record ImageUnsupported(Cluster cluster, List<Group> groups) implements ClusterFact {
  @Override
  public AlertType type() {
    return AlertType.CLUSTER_IMAGE_UNSUPPORTED;
  }

  @Override
  public void writeText(Draft draft) {
    List<String> names = groups.stream().map(Group::name).toList();
    String whose =
        names.isEmpty()
            ? "the cluster"
            : (names.size() == 1 ? "group " : "groups ") + Words.list(names);
    draft
        .title(clusterInWords() + " runs an image that AWS no longer supports")
        .say(
            "The machine image of "
                + whose
                + " has reached its end of life, so it gets no more security patches.")
        .detail("instanceGroups", names)
        .step(
            "Choose a time when jobs can stop, and copy any data that you need from the nodes' root"
                + " volumes.");
    Stream<String> onlyThose =
        names.isEmpty()
            ? Stream.empty()
            : Stream.concat(
                Stream.of("--instance-groups"),
                names.stream().map(name -> "InstanceGroupName=" + name));
    addStep(
        draft,
        "Then update the image. This restarts every node of "
            + whose
            + ", and erases their root volumes:",
        "update-cluster-software",
        onlyThose.toArray(String[]::new));
  }
}
