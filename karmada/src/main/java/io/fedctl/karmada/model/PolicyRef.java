package io.fedctl.karmada.model;

import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Resource;
import java.util.List;

/**
 * The propagation policy behind a binding.
 *
 * @param namespace empty for a ClusterPropagationPolicy
 * @param name empty if the binding does not say
 */
public record PolicyRef(String namespace, String name) {

    private static final String POLICY = "propagationpolicy.karmada.io/";
    private static final String CLUSTER_POLICY = "clusterpropagationpolicy.karmada.io/";

    private static final String ID = POLICY + "permanent-id";
    private static final String CLUSTER_ID = CLUSTER_POLICY + "permanent-id";
    static final List<String> CLAIM_LABELS = List.of(ID, CLUSTER_ID, "binding.karmada.io/managed-by");

    public static PolicyRef of(Binding binding) {
        return binding.policy();
    }

    static PolicyRef read(Binding binding) {
        boolean namespaced = !binding.annotation(POLICY + "name").isEmpty() || hasLabel(binding, ID);
        return new PolicyRef(
                namespaced ? binding.resource().namespace() : "",
                binding.annotation((namespaced ? POLICY : CLUSTER_POLICY) + "name"));
    }

    /** The ID of the policy behind a binding, which older bindings give in place of its name; empty if there is none. */
    public static String permanentId(Binding binding) {
        return binding.resource().text("metadata", "labels", hasLabel(binding, ID) ? ID : CLUSTER_ID);
    }

    static boolean hasLabel(Binding binding, String key) {
        return !binding.resource().at("metadata", "labels", key).isMissingNode();
    }

    public static boolean isPolicy(Resource object) {
        return Karmada.POLICY_TYPES.stream().anyMatch(type -> type.describes(object.apiVersion(), object.kind()));
    }

    /** Whether a policy is the one behind a binding. A manifest may leave its namespace to kubectl. */
    public static boolean claims(Resource policy, Binding binding) {
        PolicyRef claimed = of(binding);
        boolean namespaced = policy.kind().equals(Karmada.POLICY_TYPES.get(0).kind());
        if (namespaced == claimed.namespace().isEmpty()
                || !(policy.namespace().isEmpty()
                        || !namespaced
                        || policy.namespace().equals(claimed.namespace()))) {
            return false;
        }
        String label = namespaced ? ID : CLUSTER_ID;
        String id = policy.labels().get(label);
        return claimed.name().isEmpty()
                ? id != null && id.equals(binding.resource().labels().get(label))
                : claimed.name().equals(policy.name());
    }

    /** A change to a Lazy policy reaches a binding only when its workload next changes. */
    public static boolean isLazy(Resource policy) {
        return policy.text("spec", "activationPreference").equals("Lazy");
    }

    /** The arguments that name the policy to {@code fedctl tolerate}. */
    public List<String> arguments() {
        String shown = name.isEmpty() ? "POLICY" : name;
        return namespace.isEmpty()
                ? List.of("clusterpropagationpolicy/" + shown)
                : List.of("propagationpolicy/" + shown, "-n", namespace);
    }

    /** As {@code PropagationPolicy shop/web}. */
    @Override
    public String toString() {
        return namespace.isEmpty()
                ? Karmada.POLICY_TYPES.get(1).kind() + " " + name
                : Karmada.POLICY_TYPES.get(0).kind() + " " + namespace + "/" + name;
    }
}
