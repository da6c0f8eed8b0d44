package io.fedctl.karmada.diagnosis;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.KindNames;
import java.util.Collection;
import java.util.List;

/** A workload as kubectl names one: its kind may be singular, plural or short, and may have its group. */
public record WorkloadName(String kind, String name) {
    /** Its binding in a namespace, or among the cluster-scoped ones. */
    Binding findIn(Collection<Binding> bindings, String namespace) {
        List<Binding> ofKind =
                bindings.stream().filter(each -> KindNames.names(kind, each)).toList();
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

    private static boolean isIn(Workload.Id workload, String namespace) {
        return workload.namespace().isEmpty() || workload.namespace().equals(namespace);
    }
}
