import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Requirement;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.Toleration;
import io.fedctl.api.text.Json;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.connect.ConnectionOptions;
import io.fedctl.patch.fleet.ApiServerFleet;
import io.fedctl.patch.fleet.Fleet;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A STAND-IN for Karmada's controllers, for the sandbox and the tests. It is not Karmada, and nothing runs: it places
 * bindings by much simpler rules, and reports one more ready replica on each cluster at every tick, except on a cluster
 * with the label {@code stand-in/broken}. Like Karmada as it ships, it evicts nothing.
 *
 * <pre>java -cp cli/target/fedctl.jar examples/StandInKarmada.java MILLISECONDS-BETWEEN-TICKS</pre>
 */
public final class StandInKarmada {
    private static final List<ResourceType> BINDINGS = List.of(
            new ResourceType("work.karmada.io", "v1alpha2", "ResourceBinding", "resourcebindings", true),
            new ResourceType(
                    "work.karmada.io", "v1alpha2", "ClusterResourceBinding", "clusterresourcebindings", false));

    private final Fleet fleet;
    private final List<Resource> clusters;

    private StandInKarmada(Fleet fleet, List<Resource> clusters) {
        this.fleet = fleet;
        this.clusters = clusters;
    }

    public static void main(String[] args) throws InterruptedException {
        try (Fleet fleet = ApiServerFleet.connect(ConnectionOptions.DEFAULTS);
                Fleet.Watch watch = fleet.watch(List.of(Cluster.TYPE, BINDINGS.get(0), BINDINGS.get(1)))) {
            do {
                StandInKarmada tick = new StandInKarmada(fleet, watch.list(Cluster.TYPE));
                tick.clusters.forEach(tick::comeBack);
                for (ResourceType type : BINDINGS) {
                    List<Resource> bindings = watch.list(type);
                    bindings.forEach(binding -> tick.reconcile(Ref.of(type, binding), binding, bindings));
                }
                Thread.sleep(Long.parseLong(args[0]));
            } while (watch.awaitChange(Deadline.after(Duration.ofMinutes(1))));
        }
    }

    /** There is no proxy by which a roll could ask a member whether it is up again, so the stand-in reports that at once. */
    private void comeBack(Resource cluster) {
        if (cluster.text("metadata", "annotations", "fedctl.io/roll").contains("\"phase\":\"awaiting-ready\"")
                && cluster.text("spec", "syncMode").equals("Push")
                && cluster.at("spec", "impersonatorSecretRef").isMissingNode()
                && cluster.condition("Ready").equals("True")) {
            ObjectNode patch = locked(cluster);
            patch.putObject("status")
                    .putArray("conditions")
                    .addObject()
                    .put("type", "Ready")
                    .put("status", "True")
                    .put("lastTransitionTime", Instant.now().toString());
            try {
                fleet.patch(Ref.of(Cluster.TYPE, cluster), patch, false);
            } catch (FedctlException overtaken) {
                // The next tick sees the newer cluster.
            }
        }
    }

    private void reconcile(Ref ref, Resource binding, List<Resource> all) {
        ObjectNode spec = (ObjectNode) binding.at("spec");
        ObjectNode status = binding.at("status") instanceof ObjectNode reported ? reported : Json.object();
        for (JsonNode requirer : spec.path("requiredBy")) {
            all.stream()
                    .filter(each -> each.name().equals(Json.text(requirer, "name")))
                    .findFirst()
                    .ifPresent(workload ->
                            ((ObjectNode) requirer).set("clusters", toJson(targets(workload.at("spec", "clusters")))));
        }
        boolean scheduled = spec.has("placement")
                && spec.path("schedulerName").asText("default-scheduler").equals("default-scheduler")
                && schedule(spec, status);
        try {
            Resource current = binding;
            if (!spec.equals(binding.at("spec"))) {
                current = fleet.patch(ref, locked(binding).set("spec", spec), false);
            }
            if (scheduled) {
                status.set("schedulerObservedGeneration", current.at("metadata", "generation"));
            }
            status.set("aggregatedStatus", report(spec, status));
            if (!status.equals(binding.at("status"))) {
                fleet.patchStatus(ref, locked(current).set("status", status), false);
            }
        } catch (FedctlException overtaken) {
            // The next tick sees the newer binding.
        }
    }

    /** Tries the affinities from the one in force. Divided replicas that lack a place go to the emptiest clusters. */
    private boolean schedule(ObjectNode spec, ObjectNode status) {
        JsonNode rules = spec.get("placement");
        Map<String, Integer> placed = targets(spec.path("clusters"));
        int replicas = spec.path("replicas").asInt();
        boolean divided = replicas > 0
                && rules.has("replicaScheduling")
                && !rules.at("/replicaScheduling/replicaSchedulingType")
                        .asText()
                        .equals("Duplicated");
        List<JsonNode> terms = rules.has("clusterAffinities")
                ? Json.list(rules.get("clusterAffinities"), term -> term)
                : List.of(rules.path("clusterAffinity"));
        int first = Math.max(
                0,
                terms.stream()
                        .map(term -> Json.text(term, "affinityName"))
                        .toList()
                        .indexOf(Json.text(status, "schedulerObservingAffinityName")));
        for (JsonNode term : terms.subList(first, terms.size())) {
            List<String> fitting = clusters.stream()
                    .filter(cluster -> fits(cluster, term, spec))
                    .map(Resource::name)
                    .toList();
            if (fitting.isEmpty()) {
                continue;
            }
            placed.keySet().retainAll(fitting);
            if (!divided) {
                fitting.forEach(name -> placed.put(name, replicas));
            }
            while (divided
                    && placed.values().stream().mapToInt(Integer::intValue).sum() < replicas) {
                placed.merge(
                        fitting.stream()
                                .min(Comparator.comparing(name -> placed.getOrDefault(name, 0)))
                                .orElseThrow(),
                        1,
                        Integer::sum);
            }
            if (!placed.equals(targets(spec.path("clusters")))) {
                spec.set("clusters", toJson(placed));
            }
            if (term.has("affinityName")) {
                status.set("schedulerObservingAffinityName", term.get("affinityName"));
            }
            status.putArray("conditions");
            return true;
        }
        status.putArray("conditions")
                .addObject()
                .put("type", "Scheduled")
                .put("status", "False")
                .put("reason", "NoClusterFit");
        return false;
    }

    private static boolean fits(Resource cluster, JsonNode term, JsonNode spec) {
        List<String> names = Json.strings(term.path("clusterNames"));
        List<Toleration> tolerations = Json.list(spec.at("/placement/clusterTolerations"), Toleration::fromJson);
        return (names.isEmpty() || names.contains(cluster.name()))
                && Requirement.allMatch(Requirement.fromJson(term.path("labelSelector")), cluster.labels())
                && spec.path("gracefulEvictionTasks")
                        .valueStream()
                        .noneMatch(task -> Json.text(task, "fromCluster").equals(cluster.name()))
                && (targets(spec.path("clusters")).containsKey(cluster.name())
                        || cluster.taints().stream()
                                .allMatch(taint -> tolerations.stream().anyMatch(each -> each.tolerates(taint))));
    }

    /** A copy is wherever the binding, a workload that needs it, or an eviction task keeps one. */
    private ArrayNode report(JsonNode spec, JsonNode status) {
        Map<String, Integer> copies = targets(spec.path("clusters"));
        spec.path("requiredBy")
                .forEach(requirer ->
                        targets(requirer.path("clusters")).keySet().forEach(name -> copies.putIfAbsent(name, 0)));
        spec.path("gracefulEvictionTasks")
                .valueStream()
                .filter(task -> !Json.text(task, "purgeMode").equals("Directly"))
                .forEach(task -> copies.putIfAbsent(
                        Json.text(task, "fromCluster"), task.path("replicas").asInt()));
        ArrayNode reports = Json.array();
        copies.forEach((name, wanted) -> {
            Optional<JsonNode> last = status.path("aggregatedStatus")
                    .valueStream()
                    .filter(each -> Json.text(each, "clusterName").equals(name))
                    .findFirst();
            boolean broken = clusters.stream()
                    .anyMatch(cluster ->
                            cluster.name().equals(name) && cluster.labels().containsKey("stand-in/broken"));
            int ready = status.has("aggregatedStatus")
                    ? Math.min(
                            wanted,
                            last.map(each -> each.at("/status/readyReplicas").asInt() + (broken ? 0 : 1))
                                    .orElse(0))
                    : wanted;
            ObjectNode report = reports.addObject()
                    .put("clusterName", name)
                    .put("applied", true)
                    .put("health", ready == wanted ? "Healthy" : "Unhealthy");
            if (wanted > 0) {
                report.putObject("status").put("replicas", wanted).put("readyReplicas", ready);
            }
        });
        return reports;
    }

    private static ObjectNode locked(Resource object) {
        ObjectNode patch = Json.object();
        patch.putObject("metadata").put("resourceVersion", object.resourceVersion());
        return patch;
    }

    private static Map<String, Integer> targets(JsonNode clusters) {
        Map<String, Integer> targets = new TreeMap<>();
        clusters.forEach(each ->
                targets.put(Json.text(each, "name"), each.path("replicas").asInt()));
        return targets;
    }

    private static ArrayNode toJson(Map<String, Integer> targets) {
        return Json.array(
                targets.entrySet(),
                each -> Json.object().put("name", each.getKey()).put("replicas", each.getValue()));
    }
}
