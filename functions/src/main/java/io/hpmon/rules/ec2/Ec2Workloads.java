package io.hpmon.rules.ec2;

import static java.util.Objects.requireNonNullElse;

import io.hpmon.model.Words;
import io.hpmon.model.read.Lookup;
import io.hpmon.model.reserved.Workload;
import io.hpmon.review.Draft;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds who is on an EC2 reservation, from the tags that AWS's services give their instances. */
final class Ec2Workloads {
  private record User(String tag, String kind, String noun) {}

  /** An instance can have several users: an EKS node is often in an Auto Scaling group too. */
  private static final List<User> USERS =
      List.of(
          new User("aws:eks:cluster-name", "eks-cluster", "EKS cluster"),
          new User("parallelcluster:cluster-name", "parallelcluster", "ParallelCluster"),
          new User("aws:autoscaling:groupName", "auto-scaling-group", "Auto Scaling group"));

  private Ec2Workloads() {}

  static Lookup.Result<List<Workload>> on(Ec2Reservation reservation, Lookup.Source source) {
    Lookup.Result<List<Map<String, String>>> instances =
        source.ask(Ec2Lookups.instanceTags(reservation));
    List<Map<String, String>> tags = requireNonNullElse(instances.found(), List.of());
    return new Lookup.Result<>(
        USERS.stream().flatMap(user -> workloads(user, tags).stream()).toList(), instances.fault());
  }

  static void say(Draft draft, Ec2Reservation reservation) {
    Lookup.Result<List<Map<String, String>>> instances =
        draft.lookups().ask(Ec2Lookups.instanceTags(reservation));
    List<Map<String, String>> tags = instances.found();
    if (tags == null) {
      draft.quote("Could not look up what runs on the reservation", instances.whyItFailed());
      return;
    }
    var named = new ArrayList<String>();
    var details = new ArrayList<Map<String, Object>>();
    for (User user : USERS) {
      for (Workload workload : workloads(user, tags)) {
        named.add(user.noun() + " " + workload.name() + " has " + workload.instances());
        details.add(workload.details());
      }
    }
    long unnamed =
        tags.stream()
            .filter(ofOne -> USERS.stream().map(User::tag).noneMatch(ofOne::containsKey))
            .count();
    if (unnamed > 0) {
      named.add(unnamed + (unnamed == 1 ? " is" : " are") + " in no cluster or group");
    }
    draft
        .say(
            tags.isEmpty()
                ? "This account runs no instance on the reservation. Any instances in use belong to"
                    + " accounts that share it."
                : "This account runs "
                    + Words.count(tags.size(), "instance")
                    + " on the reservation: "
                    + Words.list(named)
                    + ".")
        .detail("workloads", details);
  }

  private static List<Workload> workloads(User user, List<Map<String, String>> tags) {
    var counts = new TreeMap<String, Integer>();
    tags.stream()
        .flatMap(ofOne -> Stream.ofNullable(ofOne.get(user.tag())))
        .forEach(name -> counts.merge(name, 1, Integer::sum));
    return counts.entrySet().stream()
        .map(count -> new Workload(user.kind(), count.getKey(), count.getValue()))
        .toList();
  }
}
