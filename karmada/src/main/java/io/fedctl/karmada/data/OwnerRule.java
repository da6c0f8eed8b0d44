package io.fedctl.karmada.data;

import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Reader;
import io.fedctl.karmada.model.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a workload's owner says of its data, in the annotation {@value #ANNOTATION}.
 *
 * @param value empty if nothing is said
 * @param source the object that has the annotation
 */
public record OwnerRule(String value, String source) {
    public static final String ANNOTATION = Prediction.Rule.DATA;

    private static final String NAMESPACE = "its Namespace";
    private static final OwnerRule SILENT = new OwnerRule("", "");
    private static final List<String> VALUES = List.of("copy", "discard", "none");

    /**
     * The word on the object itself, else on its Namespace, else on its CRD. One that cannot be read counts as not said,
     * which lets nothing pass.
     */
    public static OwnerRule of(Binding binding, String cluster, Reader reader) {
        Answer<Resource> own = reader.templateOf(binding)
                .or(() -> reader.workOf(binding, cluster).map(Work::manifest));
        OwnerRule rule = on(own, "it");
        for (Probe probe : defaultsOf(binding)) {
            if (rule.equals(SILENT)) {
                rule = on(
                        reader.read(probe).map(all -> all.get(0)),
                        probe instanceof Probe.Definition ? "its CRD" : NAMESPACE);
            }
        }
        return rule;
    }

    /** The objects that can give it a default, the stronger first. */
    public static List<Probe> defaultsOf(Binding binding) {
        List<Probe> probes = new ArrayList<>();
        if (!binding.id().namespace().isEmpty()) {
            probes.add(new Probe.Template("v1", "Namespace", "", binding.id().namespace()));
        }
        if (binding.apiVersion().contains(".")) {
            probes.add(new Probe.Definition(binding.apiVersion(), binding.id().kind()));
        }
        return probes;
    }

    /** Whether it is said of this object or its kind. A Namespace's word may have been meant for quite other things in it. */
    boolean isSpecific() {
        return !source.equals(NAMESPACE);
    }

    /** What still holds of it for a workload that is known to have volumes. */
    OwnerRule givenVolumes() {
        return hasNoVolumes() && !isSpecific() ? SILENT : this;
    }

    /** Whether it may start empty elsewhere. */
    public boolean hasNothingToLose() {
        return hasNoVolumes() || value.equals("discard");
    }

    boolean hasNoVolumes() {
        return value.equals("none");
    }

    /** Why it may not leave a cluster, whatever risk is accepted. Where that cluster is down, there is no data to take along. */
    public Optional<Risk> objection(String cluster, boolean up) {
        String why = source + " has " + ANNOTATION + ": copy, so it moves only if --copy-data can take its data along";
        boolean invalid = !equals(SILENT) && !VALUES.contains(value);
        if (invalid) {
            why = source + " has the invalid " + ANNOTATION + " " + Words.quote(value) + "; it is one of "
                    + String.join(", ", VALUES);
        }
        return invalid || (value.equals("copy") && up)
                ? Optional.of(new Risk(Risk.Type.OWNER_RULE, cluster, why))
                : Optional.empty();
    }

    private static OwnerRule on(Answer<Resource> object, String source) {
        return object.match(
                found -> Optional.ofNullable(found.annotations().get(ANNOTATION))
                        .map(value -> new OwnerRule(value, source))
                        .orElse(SILENT),
                () -> SILENT,
                failure -> SILENT);
    }
}
