package io.fedctl.karmada.data;

import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Reader;
import io.fedctl.karmada.model.Work;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;

/** Finds what a copy was made from. Its Work has it with the overrides, and its template needs fewer rights. */
public record Manifests(Reader reader, boolean worksFirst) {
    /** Never absent: a copy that has neither is there all the same, and what it holds is not known. */
    public Answer<Resource> of(Binding binding, String cluster) {
        Answer<Resource> first = worksFirst ? workOf(binding, cluster) : reader.templateOf(binding);
        Supplier<Answer<Resource>> bySecond = () -> {
            Answer<Resource> second = worksFirst ? reader.templateOf(binding) : workOf(binding, cluster);
            return explained(first.or(() -> second), worksFirst ? second : first);
        };
        return first.match(Answer::found, bySecond, failure -> bySecond.get());
    }

    private Answer<Resource> workOf(Binding binding, String cluster) {
        return reader.workOf(binding, cluster).map(Work::manifest);
    }

    /** The template needs fewer rights, so its failure is the one to name, unless the other may pass. */
    private static Answer<Resource> explained(Answer<Resource> either, Answer<Resource> template) {
        return either.match(
                Answer::found,
                () -> unreadable(
                        new ReadFailure(ReadFailure.Type.REFUSED, "neither its template nor its Work is there")),
                failure -> template.match(
                        Answer::found,
                        () -> unreadable(failure),
                        own -> unreadable(failure.isLasting() ? own : failure)));
    }

    /** Whether a workload's copy names a claim, or makes one of that name from a template. */
    public Answer<Boolean> mounts(Binding workload, String cluster, String claim) {
        return of(workload, cluster)
                .map(manifest -> claimsNamedIn(manifest).contains(claim)
                        || workload.kind()
                                .claims(manifest)
                                .includes(claim, workload.id().name()));
    }

    /** The claims that its Pods are sure to mount. */
    public static List<String> volumesOf(Resource manifest) {
        return manifest.at("spec").findValues("persistentVolumeClaim").stream()
                .map(volume -> Json.text(volume, "claimName"))
                .filter(not(String::isEmpty))
                .distinct()
                .toList();
    }

    /** The values of the fields that are called after a claim, as a Pod's {@code claimName} is. */
    public static SortedSet<String> claimsNamedIn(Resource manifest) {
        SortedSet<String> names = new TreeSet<>();
        collect(manifest.at("spec"), "", "", names);
        return names;
    }

    private static void collect(JsonNode node, String parent, String field, Set<String> names) {
        if (node.isArray()) {
            node.forEach(each -> collect(each, parent, field, names));
        } else if (node.isObject()) {
            node.properties().forEach(each -> collect(each.getValue(), field, each.getKey(), names));
        } else if (node.isTextual()) {
            String label = (field.equals("name") ? parent : field).toLowerCase(Locale.ROOT);
            if (label.contains("claim") || label.contains("pvc") || label.equals("datavolume")) {
                names.add(node.asText());
            }
        }
    }

    private static Answer<Resource> unreadable(ReadFailure failure) {
        return Answer.unreadable(new ReadFailure(failure.type(), "its manifest cannot be read: " + failure));
    }
}
