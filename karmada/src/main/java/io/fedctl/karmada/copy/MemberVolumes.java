package io.fedctl.karmada.copy;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.impact.Quantities;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.data.Manifests;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.ClaimTemplates;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Reader;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A Deployment's or a StatefulSet's claims in one member, and the Pods there that use them. */
public record MemberVolumes(Binding binding, Resource manifest, String cluster, Reader reader) {
    public static final ResourceType CLAIM =
            new ResourceType("", "v1", "PersistentVolumeClaim", "persistentvolumeclaims", true);
    public static final ResourceType POD = new ResourceType("", "v1", "Pod", "pods", true);

    /** Whether its manifest mounts a claim, or makes one. */
    public boolean hasAny() {
        return !Manifests.volumesOf(manifest).isEmpty()
                || !binding.kind().claims(manifest).names().isEmpty();
    }

    /** By name, those that exist, whether or not a replica uses them now. */
    public Answer<Map<String, Resource>> claims() {
        List<String> mounted = Manifests.volumesOf(manifest);
        return all(reader.read(Probe.InMember.claims(cluster, binding.id().namespace())))
                .map(claims -> claims.stream()
                        .filter(claim -> mounted.contains(claim.name())
                                || templateOf(claim.name()).isPresent())
                        .collect(toMap(Resource::name, claim -> claim, (first, second) -> first, TreeMap::new)));
    }

    /** The template that a claim of this name is made from; empty for one that it only mounts. */
    public Optional<JsonNode> templateOf(String claim) {
        return manifest.at("spec", "volumeClaimTemplates")
                .valueStream()
                .filter(template -> new ClaimTemplates(
                                List.of(template.at("/metadata/name").asText()), false, false)
                        .includes(claim, binding.id().name()))
                .findFirst();
    }

    /** A claim as the StatefulSet would make it, but no smaller than the one that is copied, which may have been expanded. */
    public Resource newClaim(JsonNode template, Resource source) {
        ObjectNode claim = Json.object().put("apiVersion", "v1").put("kind", CLAIM.kind());
        ObjectNode metadata =
                claim.putObject("metadata").put("name", source.name()).put("namespace", source.namespace());
        Json.stringMap(template.at("/metadata/annotations")).forEach(metadata.putObject("annotations")::put);
        ObjectNode labels = metadata.putObject("labels");
        Json.stringMap(template.at("/metadata/labels")).forEach(labels::put);
        selector().forEach(labels::put);
        ObjectNode spec = template.path("spec").deepCopy();
        spec.remove(List.of("dataSource", "dataSourceRef"));
        JsonNode grown = source.at("spec", "resources", "requests", "storage");
        if (Quantities.parse(grown).compareTo(Quantities.parse(spec.at("/resources/requests/storage"))) > 0) {
            spec.withObject("/resources/requests").set("storage", grown);
        }
        return Resource.of(claim.set("spec", spec));
    }

    /** The Pods that may write to some of these claims, movers aside. One that is being deleted still may. */
    public Answer<List<Resource>> writers(Collection<String> claims) {
        return all(reader.read(Probe.InMember.all(
                        cluster, "v1", POD.kind(), binding.id().namespace())))
                .map(pods -> pods.stream()
                        .filter(pod -> !pod.labels().containsKey(CopyPass.MOVER_LABEL)
                                && !Set.of("Succeeded", "Failed").contains(pod.text("status", "phase")))
                        .filter(pod -> pod.at("spec", "volumes").findValues("persistentVolumeClaim").stream()
                                .anyMatch(volume -> claims.contains(Json.text(volume, "claimName"))
                                        && !volume.path("readOnly").asBoolean()))
                        .toList());
    }

    /** Whether a Pod is the workload's. */
    public boolean owns(Resource pod) {
        String name = binding.id().name();
        return pod.at("metadata", "ownerReferences")
                .valueStream()
                .anyMatch(owner -> binding.id().kind().equals("StatefulSet")
                        ? Json.text(owner, "kind").equals("StatefulSet")
                                && Json.text(owner, "name").equals(name)
                        : Json.text(owner, "kind").equals("ReplicaSet")
                                && Json.text(owner, "name")
                                        .equals(name + "-" + pod.labels().get("pod-template-hash")));
    }

    /** Whether the member's own controller has seen that it is to have no replicas, and so makes no more Pods. */
    public Answer<Boolean> isScaledToZero() {
        Workload.Id id = binding.id();
        return reader.read(new Probe.InMember(
                        cluster, binding.apiVersion(), id.kind(), id.namespace(), id.name(), Map.of()))
                .map(found -> found.get(0))
                .map(copy -> copy.at("spec", "replicas").asInt(1) == 0
                        && copy.at("status", "observedGeneration").asLong()
                                >= copy.at("metadata", "generation").asLong()
                        && copy.at("status", "replicas").asInt() == 0);
    }

    private Map<String, String> selector() {
        return Json.stringMap(manifest.at("spec", "selector", "matchLabels"));
    }

    /** A list that is empty is an answer too. */
    private static Answer<List<Resource>> all(Answer<List<Resource>> listed) {
        return listed.match(Answer::found, () -> Answer.found(List.of()), Answer::unreadable);
    }
}
