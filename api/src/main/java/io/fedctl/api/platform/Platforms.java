package io.fedctl.api.platform;

import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The platforms that fedctl knows, and their types by the names that users give them. */
public final class Platforms {
    public static final Platform KARMADA = Karmada.platform();
    public static final Platform NODES = Kubernetes.platform();
    public static final Platform OPEN_CLUSTER_MANAGEMENT = OpenClusterManagement.platform();
    public static final Platform KUBEFLEET = KubeFleet.platform();
    public static final Platform KUBEADMIRAL = KubeAdmiral.platform();

    private static final List<Platform> ALL = List.of(KARMADA, NODES, OPEN_CLUSTER_MANAGEMENT, KUBEFLEET, KUBEADMIRAL);
    private static final Map<String, String> POLICY_SHORT_NAMES =
            Map.of("pp", "propagationpolicies", "cpp", "clusterpropagationpolicies");

    private Platforms() {}

    public static List<Platform> all() {
        return ALL;
    }

    /** The platforms whose objects are member clusters. */
    public static List<Platform> federations() {
        return ALL.stream().filter(platform -> !platform.equals(NODES)).toList();
    }

    /** The platform of a type given by its plural, singular, short name or {@code plural.group}, in any letter case. */
    public static Platform named(String name) {
        String wanted = name.toLowerCase(Locale.ROOT);
        return ALL.stream()
                .filter(platform -> isCalled(platform.type(), wanted)
                        || platform.shortNames().contains(wanted))
                .findFirst()
                .orElseThrow(() -> unknown(name, ALL.stream().map(Platform::type)));
    }

    /** The policy type with this name. */
    public static ResourceType policyType(String name) {
        String wanted = name.toLowerCase(Locale.ROOT);
        return policyTypes()
                .filter(type -> isCalled(type, POLICY_SHORT_NAMES.getOrDefault(wanted, wanted)))
                .findFirst()
                .orElseThrow(() -> unknown(name, policyTypes()));
    }

    /** The type of an object that fedctl can edit. */
    public static Optional<ResourceType> editableType(String apiVersion, String kind) {
        return Stream.concat(ALL.stream().map(Platform::type), policyTypes())
                .filter(type -> type.describes(apiVersion, kind))
                .findFirst();
    }

    /** The platform that an editable type belongs to, as its clusters or as one of its policies. */
    public static Platform owning(ResourceType type) {
        for (Platform platform : ALL) {
            if (platform.type().equals(type) || platform.policies().types().contains(type)) {
                return platform;
            }
        }
        throw new IllegalArgumentException("no platform has " + type.qualifiedName());
    }

    private static Stream<ResourceType> policyTypes() {
        return ALL.stream().flatMap(platform -> platform.policies().types().stream());
    }

    private static boolean isCalled(ResourceType type, String name) {
        return Stream.of(type.plural(), type.singular())
                .anyMatch(noun -> name.equals(noun)
                        || name.equals(noun + "." + type.group())
                        || name.equals(noun + "." + type.version() + "." + type.group()));
    }

    private static FedctlException unknown(String name, Stream<ResourceType> valid) {
        List<String> plurals = valid.map(ResourceType::plural).toList();
        return new FedctlException("invalid resource type " + name + ", " + Words.suggest(name, plurals)
                + "valid types are " + String.join(", ", plurals));
    }
}
