package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Raw.json;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The world's objects as their API servers show them. */
final class Manifests {
    private static final JsonNode APIS = Raw.parse(Stream.of(Template.Kind.values())
            .map(kind -> "{groupVersion: '%s', resources: [{kind: '%s'}]}".formatted(kind.apiVersion, kind.word))
            .collect(joining(", ", "[", "]")));

    private Manifests() {}

    static JsonNode cluster(Member member) {
        ObjectNode cluster = json("""
                {apiVersion: 'cluster.karmada.io/v1alpha1', kind: 'Cluster', metadata: {name: '%s', labels: {env: 'prod'}},
                 status: {conditions: [{type: 'Ready', status: 'True'}], resourceSummary: {allocatable: {pods: '%d'}}}}
                """, member.name, member.room);
        cluster.withObjectProperty("status").set("apiEnablements", APIS);
        return Raw.merge(cluster, route(member));
    }

    static JsonNode route(Member member) {
        return json(
                switch (member.mode) {
                    case PUSH ->
                        "{spec: {syncMode: 'Push', apiEndpoint: 'https://m', impersonatorSecretRef: {name: 'm'}}}";
                    case PUSH_WITHOUT_PROXY ->
                        "{spec: {syncMode: 'Push', apiEndpoint: 'https://m', impersonatorSecretRef: null}}";
                    case PULL -> "{spec: {syncMode: 'Pull', apiEndpoint: null, impersonatorSecretRef: null}}";
                });
    }

    static JsonNode binding(Template template) {
        boolean namespaced = !template.namespace.isEmpty();
        ObjectNode binding = named(
                "work.karmada.io/v1alpha2",
                namespaced ? "ResourceBinding" : "ClusterResourceBinding",
                template.namespace,
                template.bindingName());
        ObjectNode labels = binding.withObject("/metadata/labels").put(idLabel(template), id(template));
        ObjectNode spec = binding.putObject("spec");
        spec.putObject("resource")
                .put("apiVersion", template.kind.apiVersion)
                .put("kind", template.kind.word)
                .put("namespace", template.namespace)
                .put("name", template.name)
                .put("uid", id(template));
        if (template.replicas > 0) {
            spec.put("replicas", template.replicas);
        }
        if (template.purgesDirectly) {
            spec.withObject("/failover/cluster").put("purgeMode", "Directly");
        }
        if (template.leader != null) {
            spec.putArray("requiredBy").add(requirer(template.leader, Map.of()));
            return binding;
        }
        String policy = "p" + Integer.toHexString(template.policy.fields().hashCode());
        labels.put("propagationpolicy.karmada.io/permanent-id", policy);
        binding.withObject("/metadata/annotations").put("propagationpolicy.karmada.io/name", policy);
        return Raw.merge(binding, policy(template));
    }

    /** What the detector and the scheduler write of a policy. */
    static JsonNode policy(Template template) {
        JsonNode placement = template.policy.placement();
        ObjectNode patch = Raw.object();
        patch.withObject("/metadata/annotations").put(BindingJson.APPLIED_PLACEMENT, placement.toString());
        patch.putObject("spec").set("placement", placement);
        return patch;
    }

    static JsonNode requirer(Template workload, Map<String, Integer> clusters) {
        ObjectNode requirer = Raw.object().put("namespace", workload.namespace).put("name", workload.bindingName());
        requirer.putArray("clusters").addAll(BindingJson.targets(clusters));
        return requirer;
    }

    static JsonNode template(Template template, int replicas) {
        ObjectNode object = named(template.kind.apiVersion, template.kind.word, template.namespace, template.name);
        template.rules.forEach(
                (key, value) -> object.withObject("/metadata/annotations").put(key, value));
        ObjectNode spec = object.putObject("spec");
        if (template.replicas > 0) {
            spec.put("replicas", replicas).withObject("/selector/matchLabels").put("app", template.name);
            spec.withObject("/template/metadata/labels").put("app", template.name);
        }
        if (template.kind == Template.Kind.SERVICE && template.user != null) {
            spec.putObject("selector").put("app", template.user.name);
        }
        if (template.kind == Template.Kind.STATEFUL_SET && template.storage != Template.Storage.NONE) {
            spec.putArray("volumeClaimTemplates")
                    .addObject()
                    .setAll(json("{metadata: {name: 'data'}, spec: {resources: {requests: {storage: '1Gi'}}}}"));
            spec.putObject("persistentVolumeClaimRetentionPolicy")
                    .put("whenDeleted", template.storage == Template.Storage.KEPT ? "Retain" : "Delete");
        }
        template.needs.stream()
                .filter(need -> need.kind == Template.Kind.CLAIM)
                .forEach(claim -> spec.withArray("/template/spec/volumes")
                        .addObject()
                        .putObject("persistentVolumeClaim")
                        .put("claimName", claim.name));
        return object;
    }

    static JsonNode work(Copy copy) {
        Template template = copy.template;
        ObjectNode work = named("work.karmada.io/v1alpha1", "Work", "karmada-es-" + copy.member.name, id(template));
        ObjectNode metadata = work.withObjectProperty("metadata");
        metadata.putObject("labels").put(idLabel(template), id(template));
        ObjectNode annotations = metadata.putObject("annotations")
                .put(template.bindingType() + ".karmada.io/namespace", template.namespace)
                .put(template.bindingType() + ".karmada.io/name", template.bindingName());
        if (template.overrides.containsKey(copy.member.name)) {
            annotations.put(
                    "policy.karmada.io/applied-overrides",
                    json("{appliedItems: [{overriders: {plaintext: [{path: '/spec/replicas'}]}}]}")
                            .toString());
        }
        if (copy.terminating) {
            metadata.put("deletionTimestamp", "2026-01-01T00:00:00Z");
        }
        work.withArray("/spec/workload/manifests").add(overridden(template(template, copy.asked), copy.overrides));
        return work;
    }

    static JsonNode overridePolicy(Template template, String cluster) {
        return json(
                """
                {apiVersion: 'policy.karmada.io/v1alpha1', kind: 'OverridePolicy', metadata: {namespace: '%s', name: '%s'},
                 spec: {resourceSelectors: [{apiVersion: '%s', kind: '%s', name: '%s'}],
                        overrideRules: [{targetCluster: {clusterNames: ['%s']},
                                         overriders: {plaintext: [{path: '/spec/replicas', operator: 'replace', value: %d}]}}]}}
                """,
                template.namespace,
                template.name + "-" + cluster,
                template.kind.apiVersion,
                template.kind.word,
                template.name,
                cluster,
                template.overrides.get(cluster));
    }

    /** A copy's entry in {@code aggregatedStatus}. Karmada calls Healthy whatever it has no interpreter for. */
    static JsonNode report(Copy copy) {
        Template.Kind kind = copy.template.kind;
        boolean healthy = copy.ready == copy.size || kind == Template.Kind.JOB || kind == Template.Kind.WIDGET;
        ObjectNode report = Raw.object()
                .put("clusterName", copy.member.name)
                .put("applied", true)
                .put("health", healthy ? "Healthy" : "Unhealthy");
        return switch (kind) {
            case DEPLOYMENT, STATEFUL_SET ->
                report.set(
                        "status",
                        Raw.object()
                                .put("replicas", copy.size)
                                .put("readyReplicas", copy.ready)
                                .put("generation", copy.generation)
                                .put("observedGeneration", copy.generation));
            case DAEMON_SET -> report.set("status", Raw.object().put("numberReady", copy.ready));
            case JOB -> report.set("status", jobStatus(copy).without("ready"));
            default -> report;
        };
    }

    /** The objects of one kind in a member. */
    static Stream<JsonNode> inMember(Member member, String kind) {
        List<Copy> applied =
                member.copies.values().stream().filter(copy -> copy.applied).toList();
        return switch (kind) {
            case "Pod" ->
                Stream.concat(
                        Stream.concat(applied.stream(), member.stopping.stream())
                                .flatMap(Manifests::pods),
                        Stream.concat(
                                member.movers.stream().map(Manifests::mover),
                                member.mountedByOthers.stream().map(Manifests::guest)));
            case "ReplicaSet" ->
                applied.stream()
                        .map(copy -> copy.template)
                        .filter(template -> template.kind == Template.Kind.DEPLOYMENT)
                        .map(owner -> owned(
                                named("apps/v1", kind, owner.namespace, owner.name + "-hash"),
                                "apps/v1",
                                "Deployment",
                                owner.name));
            case "PersistentVolumeClaim" -> member.claims.keySet().stream().map(owner -> claim(owner, member));
            default ->
                applied.stream()
                        .filter(copy -> copy.template.kind.word.equals(kind))
                        .map(copy -> Raw.merge(
                                overridden(template(copy.template, copy.size), copy.appliedOverrides),
                                Raw.object()
                                        .set(
                                                "status",
                                                copy.template.kind == Template.Kind.JOB
                                                        ? jobStatus(copy)
                                                        : Raw.object().put("replicas", copy.size))));
        };
    }

    /** Somebody's Job, whose running and completed Pods have a workload's labels. */
    static Stream<JsonNode> foreign(Template workload) {
        Stream<JsonNode> pods = Stream.of("Running", "Succeeded")
                .map(phase -> pod(workload, "backup-" + phase, "Job", "backup")
                        .set("status", Raw.object().put("phase", phase)));
        return Stream.concat(Stream.of(named("batch/v1", "Job", workload.namespace, "backup")), pods);
    }

    private static JsonNode overridden(JsonNode object, Fences.Overrides overrides) {
        ObjectNode patch = Raw.object();
        patch.putObject("metadata").set("annotations", overrides.annotations());
        if (overrides.retainsClaims()) {
            patch.withObject("/spec/persistentVolumeClaimRetentionPolicy").put("whenDeleted", "Retain");
        }
        return Raw.merge(object, patch);
    }

    private static JsonNode claim(Template owner, Member member) {
        ObjectNode claim = named("v1", "PersistentVolumeClaim", owner.namespace, owner.claimName());
        Volume volume = member.claims.get(owner);
        claim.withObjectProperty("metadata")
                .put("uid", volume.uid)
                .put(
                        "creationTimestamp",
                        Timeline.instantAt(volume.created / 1000 * 1000).toString());
        claim.putObject("status").put("phase", member.volumes.containsKey(owner) ? "Bound" : "Pending");
        return owner.kind == Template.Kind.STATEFUL_SET
                        && member.live(owner).filter(Copy::deletesItsVolume).isPresent()
                ? owned(claim, "apps/v1", "StatefulSet", owner.name)
                : claim;
    }

    private static JsonNode guest(Template owner) {
        ObjectNode pod = named("v1", "Pod", owner.namespace, "guest");
        pod.withArray("/spec/volumes")
                .addObject()
                .putObject("persistentVolumeClaim")
                .put("claimName", owner.claimName());
        return pod;
    }

    private static JsonNode mover(String id) {
        ObjectNode pod = named("v1", "Pod", "shop", id);
        pod.withObject("/metadata/labels").put("fedctl.io/mover", id);
        return pod;
    }

    private static Stream<JsonNode> pods(Copy copy) {
        Template template = copy.template;
        boolean byReplicaSet = template.kind == Template.Kind.DEPLOYMENT;
        return IntStream.range(0, copy.pods()).mapToObj(index -> {
            ObjectNode pod = pod(
                    template,
                    template.name + "-" + index,
                    byReplicaSet ? "ReplicaSet" : template.kind.word,
                    template.name + (byReplicaSet ? "-hash" : ""));
            template.volumes()
                    .forEach(owner -> pod.withArray("/spec/volumes")
                            .addObject()
                            .putObject("persistentVolumeClaim")
                            .put("claimName", owner.claimName()));
            pod.putObject("status")
                    .put("phase", copy.finished ? "Succeeded" : "Running")
                    .putArray("conditions")
                    .addObject()
                    .put("type", "Ready")
                    .put("status", index < copy.ready && !copy.terminating ? "True" : "False");
            return pod;
        });
    }

    private static ObjectNode pod(Template workload, String name, String ownerKind, String owner) {
        ObjectNode pod = named("v1", "Pod", workload.namespace, name);
        ObjectNode labels = pod.withObject("/metadata/labels").put("app", workload.name);
        if (ownerKind.equals("ReplicaSet")) {
            labels.put("pod-template-hash", "hash");
        }
        return owned(pod, ownerKind.equals("Job") ? "batch/v1" : workload.kind.apiVersion, ownerKind, owner);
    }

    private static ObjectNode owned(ObjectNode object, String apiVersion, String kind, String name) {
        object.withArray("/metadata/ownerReferences")
                .addObject()
                .put("apiVersion", apiVersion)
                .put("kind", kind)
                .put("name", name)
                .put("controller", true);
        return object;
    }

    private static ObjectNode jobStatus(Copy copy) {
        return copy.finished
                ? json("{succeeded: 1, conditions: [{type: 'Complete', status: 'True'}]}")
                : Raw.object().put("active", copy.size).put("ready", copy.ready);
    }

    private static ObjectNode named(String apiVersion, String kind, String namespace, String name) {
        ObjectNode object = Raw.object().put("apiVersion", apiVersion).put("kind", kind);
        ObjectNode metadata = object.putObject("metadata").put("name", name);
        if (!namespace.isEmpty()) {
            metadata.put("namespace", namespace);
        }
        return object;
    }

    private static String idLabel(Template template) {
        return template.bindingType() + ".karmada.io/permanent-id";
    }

    private static String id(Template template) {
        return "id-" + template.namespace + "-" + template.bindingName();
    }
}
