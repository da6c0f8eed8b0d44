package io.fedctl.api.internal.karmada.diagnosis;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.text.Words;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A workload as kubectl names one: its kind may be singular, plural or short, and may have its group. */
public record WorkloadName(String kind, String name) {
    private static final Map<String, String> SHORT = Map.ofEntries(
            Map.entry("cj", "cronjob"),
            Map.entry("cm", "configmap"),
            Map.entry("crd", "customresourcedefinition"),
            Map.entry("deploy", "deployment"),
            Map.entry("ds", "daemonset"),
            Map.entry("ing", "ingress"),
            Map.entry("po", "pod"),
            Map.entry("pvc", "persistentvolumeclaim"),
            Map.entry("rs", "replicaset"),
            Map.entry("sa", "serviceaccount"),
            Map.entry("sts", "statefulset"),
            Map.entry("svc", "service"));

    /** Its binding in a namespace, or among the cluster-scoped ones. */
    Binding findIn(Collection<Binding> bindings, String namespace) {
        List<Binding> ofKind =
                bindings.stream().filter(each -> isKind(each.id().kind())).toList();
        return ofKind.stream()
                .filter(each -> each.id().name().equals(name) && isIn(each.id(), namespace))
                .findFirst()
                .orElseThrow(() ->
                        new FedctlException(kind + "/" + name + " has no binding in namespace " + Words.quote(namespace)
                                + "; " + advice(ofKind.stream().map(Binding::id).toList(), namespace)));
    }

    private String advice(List<Workload.Id> ofKind, String namespace) {
        List<String> elsewhere = ofKind.stream()
                .filter(each -> each.name().equals(name))
                .map(each -> "-n " + each.namespace())
                .toList();
        List<String> neighbours = ofKind.stream()
                .filter(each -> isIn(each, namespace))
                .map(Workload.Id::name)
                .toList();
        return elsewhere.isEmpty()
                ? Words.suggest(name, neighbours)
                        + "either it does not exist, or no policy selects it; fedctl get workloads lists those that have one"
                : "try " + Words.some(elsewhere);
    }

    private boolean isKind(String actual) {
        String typed = kind.toLowerCase(Locale.ROOT).replaceFirst("\\..*", "");
        String singular = actual.toLowerCase(Locale.ROOT);
        return List.of(singular, singular + "s", singular + "es", singular.replaceFirst("y$", "ies"))
                .contains(SHORT.getOrDefault(typed, typed));
    }

    private static boolean isIn(Workload.Id workload, String namespace) {
        return workload.namespace().isEmpty() || workload.namespace().equals(namespace);
    }
}
