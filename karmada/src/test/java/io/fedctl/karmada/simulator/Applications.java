package io.fedctl.karmada.simulator;

import static java.util.stream.Collectors.joining;

import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Builds a fleet of whole applications from a seed. Each has a namespace of its own. */
final class Applications {
    static final List<String> CLUSTERS = List.of("a", "b", "c");
    static final String DIVIDED = "'replicaScheduling':{'replicaSchedulingType':'Divided'}";
    static final String BACKUP =
            "'clusterAffinities':[{'affinityName':'primary','clusterNames':['a']},{'affinityName':'backup','clusterNames':['b']}]";
    private static final String PAIR =
            "'clusterAffinities':[{'affinityName':'primary','clusterNames':['a','b']},{'affinityName':'backup','clusterNames':['c']}]";
    private static final List<String> POLICIES = List.of(
            "'clusterAffinity':{}",
            DIVIDED,
            DIVIDED,
            BACKUP,
            BACKUP + "," + DIVIDED,
            PAIR + "," + DIVIDED,
            PAIR + ",'spreadConstraints':[{'spreadByField':'cluster','minGroups':1,'maxGroups':2}]",
            "'clusterAffinity':{'clusterNames':['a','b']}," + DIVIDED,
            DIVIDED + ",'clusterTolerations':[{'operator':'Exists'}]",
            DIVIDED + ",'clusterTolerations':[{'operator':'Exists','effect':'NoSchedule'}]",
            BACKUP + ",'clusterTolerations':[{'operator':'Exists','effect':'NoExecute','tolerationSeconds':20}]");
    private static final Map<String, String> APIS = new TreeMap<>(Map.of(
            "Deployment",
            "apps/v1",
            "StatefulSet",
            "apps/v1",
            "DaemonSet",
            "apps/v1",
            "Job",
            "batch/v1",
            "Service",
            "v1",
            "ConfigMap",
            "v1",
            "PersistentVolumeClaim",
            "v1",
            "Namespace",
            "v1",
            "CustomResourceDefinition",
            "apiextensions.k8s.io/v1"));

    private Applications() {}

    static void generate(World world) {
        Random random = world.random;
        CLUSTERS.forEach(name -> world.server.putCluster(cluster(name, random.nextInt(8) == 0)));
        for (String namespace : List.of("shop", "mail").subList(0, random.nextInt(3) == 0 ? 2 : 1)) {
            String policy = POLICIES.get(random.nextInt(POLICIES.size()));
            String direct = random.nextInt(8) == 0 ? ",'failover':{'cluster':{'purgeMode':'Directly'}}" : "";
            List<Resource> objects = new ArrayList<>(List.of(placed(
                    namespace,
                    "web",
                    random.nextInt(8) == 0 ? "StatefulSet" : "Deployment",
                    policy,
                    ",'replicas':" + (1 + random.nextInt(8)) + direct)));
            List<Supplier<Resource>> parts = List.of(
                    () -> placed(namespace, "service", "Service", policy, ""),
                    () -> follower(namespace, "config", "ConfigMap"),
                    () -> follower(namespace, "data", "PersistentVolumeClaim"),
                    () -> placed(namespace, "gateway", "Deployment", "'clusterAffinity':{}", ",'replicas':2"));
            parts.stream().filter(part -> random.nextInt(5) < 2).forEach(part -> objects.add(part.get()));
            List<Supplier<Resource>> rare = List.of(
                    () -> placed("", namespace, "Namespace", policy, ""),
                    () -> placed("", namespace + "-crd", "CustomResourceDefinition", "'clusterAffinity':{}", ""),
                    () -> placed(namespace, "disk", "PersistentVolumeClaim", policy, ""),
                    () -> placed(namespace, "api", "Deployment", policy, ",'replicas':2"),
                    () -> placed(namespace, "agent", "DaemonSet", "'clusterAffinity':{}", ""),
                    () -> placed(namespace, "pinned", "ConfigMap", "'clusterAffinity':{'clusterNames':['a']}", ""),
                    () -> placed(namespace, "job", "Job", BACKUP, ",'replicas':1"));
            rare.stream().filter(part -> random.nextInt(8) == 0).forEach(part -> objects.add(part.get()));
            objects.forEach(object -> world.server.put(object, "user"));
        }
    }

    static void webWithClaim(World world, String policy) {
        CLUSTERS.forEach(name -> world.server.putCluster(cluster(name, false)));
        world.server.put(placed("shop", "web", "Deployment", policy, ",'replicas':4"), "user");
        world.server.put(follower("shop", "data", "PersistentVolumeClaim"), "user");
    }

    /** A Work, as far as fedctl reads it. Every StatefulSet here deletes its volumes with it. */
    static Resource work(Members.Running copy) {
        return parse("{'metadata':{'name':'w'%s},'spec':{'workload':{'manifests':[%s]}}}"
                .formatted(
                        copy.terminating ? ",'deletionTimestamp':'2026-01-01T00:00:00Z'" : "",
                        manifest(copy.wanted).json()));
    }

    static Resource manifest(int replicas) {
        return parse(("{'spec':{'replicas':%d,'volumeClaimTemplates':[{'metadata':{'name':'d'}}],"
                        + "'persistentVolumeClaimRetentionPolicy':{'whenDeleted':'Delete'},'volumes':[{'claimName':'disk'}]}}")
                .formatted(replicas));
    }

    static Resource pod(String ownerKind, String owner) {
        return parse(
                "{'metadata':{'name':'p','ownerReferences':[{'kind':'%s','name':'%s'}]}}".formatted(ownerKind, owner));
    }

    static Resource withReadiness(Resource cluster, boolean ready) {
        return cluster.with(
                Json.array().add(Json.object().put("type", "Ready").put("status", ready ? "True" : "False")),
                "status",
                "conditions");
    }

    static Resource parse(String json) {
        return Resource.of(Json.tryParse(json.replace('\'', '"')));
    }

    private static Resource cluster(String name, boolean tight) {
        String apis = APIS.entrySet().stream()
                .map(api -> "{'groupVersion':'%s','resources':[{'kind':'%s'}]}".formatted(api.getValue(), api.getKey()))
                .collect(joining(","));
        return withReadiness(
                parse(
                        ("{'apiVersion':'cluster.karmada.io/v1alpha1','kind':'Cluster','metadata':{'name':'%s'},'spec':{'syncMode':'Push'},"
                                        + "'status':{'apiEnablements':[%s],'resourceSummary':{'allocatable':{'pods':'%d'}}}}")
                                .formatted(name, apis, tight ? 2 : 1000)),
                true);
    }

    private static Resource placed(String namespace, String name, String kind, String policy, String more) {
        Resource binding = binding(namespace, name, kind, ",'placement':{" + policy + "}" + more);
        return binding.withLabel(
                        "propagationpolicy.karmada.io/permanent-id", "p" + Integer.toHexString(policy.hashCode()))
                .withAnnotation("propagationpolicy.karmada.io/name", "p" + Integer.toHexString(policy.hashCode()))
                .withAnnotation(Binding.APPLIED_PLACEMENT, Json.compact(binding.at("spec", "placement")));
    }

    private static Resource follower(String namespace, String name, String kind) {
        return binding(namespace, name, kind, ",'requiredBy':[{'namespace':'" + namespace + "','name':'web'}]");
    }

    private static Resource binding(String namespace, String name, String kind, String more) {
        return parse(
                "{'metadata':{'namespace':'%s','name':'%s'},'spec':{'resource':{'apiVersion':'%s','kind':'%s','name':'%s','uid':'%s'}%s}}"
                        .formatted(namespace, name, APIS.get(kind), kind, name, name, more));
    }
}
