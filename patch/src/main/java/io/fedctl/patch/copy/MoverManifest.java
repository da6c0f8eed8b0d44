package io.fedctl.patch.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.copy.CopyPass;
import io.fedctl.karmada.copy.MemberVolumes;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** The Pod at one end of a pass. It only waits, until a command is run in it. */
record MoverManifest(CopyPass pass, Side side, String image) {
    static final String CONTAINER = "mover";

    /** An admission webhook may rewrite the container's image. */
    private static final String IMAGE = "fedctl.io/mover-image";

    private static final String REPLICA = "fedctl.io/mover-replica";
    private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";

    /** An end, and the capabilities that it needs. Pod Security's baseline allows these, but not DAC_READ_SEARCH. */
    enum Side {
        SOURCE("DAC_OVERRIDE"),
        TARGET("DAC_OVERRIDE CHOWN FOWNER FSETID SETFCAP");

        private final String capabilities;

        Side(String capabilities) {
            this.capabilities = capabilities;
        }
    }

    String cluster() {
        return side == Side.SOURCE ? pass.from() : pass.to();
    }

    Ref ref() {
        UUID id = UUID.nameUUIDFromBytes((pass.record() + "/" + pass.claim()).getBytes(UTF_8));
        return new Ref(
                MemberVolumes.POD,
                pass.workload().namespace(),
                "fedctl-" + side.name().toLowerCase(Locale.ROOT) + "-" + id);
    }

    boolean hasImageOf(Resource pod) {
        return image.equals(pod.annotations().get(IMAGE));
    }

    /**
     * The Pod for a workload, as the member has that.
     *
     * @param node where the claim is mounted now; empty if nowhere
     */
    Resource pod(Resource workload, String node) {
        JsonNode template = workload.at("spec", "template", "spec");
        ObjectNode pod = Json.object().put("apiVersion", "v1").put("kind", "Pod");
        ObjectNode metadata =
                pod.putObject("metadata").put("name", ref().name()).put("namespace", ref().namespace());
        metadata.putObject("labels")
                .put(CopyPass.MOVER_LABEL, pass.record())
                .put(REPLICA, replica(workload))
                .put("sidecar.istio.io/inject", "false")
                .put("kuma.io/sidecar-injection", "disabled");
        metadata.putObject("annotations")
                .put(IMAGE, image)
                .put("linkerd.io/inject", "disabled")
                .put("consul.hashicorp.com/connect-inject", "false");
        ObjectNode spec = pod.putObject("spec")
                .put("restartPolicy", "Never")
                .put("terminationGracePeriodSeconds", 1)
                .put("automountServiceAccountToken", false)
                .put("enableServiceLinks", false);
        copy(template, spec, "nodeSelector", "tolerations", "imagePullSecrets");
        ObjectNode security =
                spec.putObject("securityContext").put("runAsUser", 0).put("runAsGroup", 0);
        security.putObject("seccompProfile").put("type", "RuntimeDefault");
        copy(template.path("securityContext"), security, "seLinuxOptions");
        if (node.isEmpty()) {
            spec.set("affinity", affinity(template.path("affinity"), replica(workload)));
        } else {
            spec.put("nodeName", node);
        }
        spec.putArray("volumes")
                .addObject()
                .put("name", "data")
                .putObject("persistentVolumeClaim")
                .put("claimName", pass.claim())
                .put("readOnly", side == Side.SOURCE);
        spec.putArray("containers").add(container());
        return Resource.of(pod);
    }

    private ObjectNode container() {
        ObjectNode container = Json.object().put("name", CONTAINER).put("image", image);
        container.putArray("command").add("sh").add("-c").add("trap exit TERM; while sleep 3600 & wait $!; do :; done");
        container
                .putArray("volumeMounts")
                .addObject()
                .put("name", "data")
                .put("mountPath", "/data")
                .put("readOnly", side == Side.SOURCE);
        ObjectNode capabilities = container
                .putObject("securityContext")
                .put("allowPrivilegeEscalation", false)
                .put("readOnlyRootFilesystem", true)
                .putObject("capabilities");
        capabilities.putArray("drop").add("ALL");
        capabilities.set("add", Json.array(List.of(side.capabilities.split(" ", -1)), TextNode::valueOf));
        return container;
    }

    /**
     * A new volume is made where its first Pod runs. So the claims of one replica must be first used on one node, and those of
     * replicas that avoid each other had better not be.
     */
    private ObjectNode affinity(JsonNode workloads, String replica) {
        ObjectNode affinity = Json.object();
        copy(workloads, affinity, "nodeAffinity");
        if (side == Side.TARGET) {
            affinity.putObject("podAffinity").putArray(REQUIRED).add(movers("In", replica, "kubernetes.io/hostname"));
            ArrayNode apart =
                    affinity.putObject("podAntiAffinity").putArray("preferredDuringSchedulingIgnoredDuringExecution");
            workloads.path("podAntiAffinity").findValuesAsText("topologyKey").stream()
                    .distinct()
                    .forEach(key ->
                            apart.addObject().put("weight", 100).set("podAffinityTerm", movers("NotIn", replica, key)));
        }
        return affinity;
    }

    private ObjectNode movers(String operator, String replica, String topologyKey) {
        ObjectNode term = Json.object().put("topologyKey", topologyKey);
        ObjectNode selector = term.putObject("labelSelector");
        selector.putObject("matchLabels").put(CopyPass.MOVER_LABEL, pass.record());
        selector.putArray("matchExpressions")
                .addObject()
                .put("key", REPLICA)
                .put("operator", operator)
                .putArray("values")
                .add(replica);
        return term;
    }

    /** The ordinal of a claim that is made from a template. Any other claim is counted with the first replica. */
    private String replica(Resource workload) {
        String ordinal = pass.claim().substring(pass.claim().lastIndexOf('-') + 1);
        boolean templated = workload.at("spec", "volumeClaimTemplates")
                .valueStream()
                .anyMatch(each -> pass.claim()
                        .equals(each.at("/metadata/name").asText() + "-" + workload.name() + "-" + ordinal));
        return templated ? ordinal : "0";
    }

    private static void copy(JsonNode from, ObjectNode to, String... fields) {
        for (String field : fields) {
            if (from.has(field)) {
                to.set(field, from.get(field));
            }
        }
    }
}
