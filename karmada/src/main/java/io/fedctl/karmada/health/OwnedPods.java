package io.fedctl.karmada.health;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Kind;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Pods that one copy of a workload owns in its member, and that have not ended. Labels alone could be another owner's too. */
public final class OwnedPods {
    public static final String UNWATCHED = "it must never run twice, and its old Pods cannot be watched";
    public static final String UNREAD = "only its Pods show whether it runs, and they cannot be read";

    /** An operator may own its Pods through an object of its own, a Deployment and a ReplicaSet. */
    private static final int LONGEST_CHAIN = 5;

    private record Owner(String apiVersion, String kind, String name) {}

    private final Binding binding;
    private final String cluster;
    private final Reader reader;
    private final Map<Probe, Answer<Map<String, Resource>>> ownersByName = new HashMap<>();

    public OwnedPods(Binding binding, String cluster, Reader reader) {
        this.binding = binding;
        this.cluster = cluster;
        this.reader = reader;
    }

    /** Whether only its Pods can tell that a copy runs. */
    public static boolean decideReadiness(Copy copy) {
        return copy.binding().role().runsPods()
                && !copy.binding().kind().statesReadiness()
                && copy.counted().isEmpty();
    }

    public static boolean isReady(Resource pod) {
        return pod.condition("Ready").equals("True") && !pod.isTerminating();
    }

    /** Those of a copy that is there. */
    public Answer<List<Resource>> running() {
        return find(Map.of(), false);
    }

    /**
     * Those of a copy that is being deleted. Its Pods outlast the objects between, so one whose owner is gone counts too.
     *
     * @param labels narrows the read; empty if the copy's selector is not known
     */
    public Answer<List<Resource>> stopping(Map<String, String> labels) {
        if (binding.preservesResources()) {
            return Answer.unreadable(
                    new ReadFailure(ReadFailure.Type.REFUSED, "preserveResourcesOnDeletion leaves them running"));
        }
        return binding.kind().storage() == Kind.Storage.ANYWHERE
                ? Answer.unreadable(new ReadFailure(
                        ReadFailure.Type.REFUSED,
                        "no owner reference leads from its Pods to a "
                                + binding.id().kind()))
                : find(labels, true);
    }

    private Answer<List<Resource>> find(Map<String, String> labels, boolean orphans) {
        return reader.read(new Probe.InMember(cluster, "v1", "Pod", binding.id().namespace(), "", labels))
                .flatMap(pods -> owned(pods, orphans));
    }

    private Answer<List<Resource>> owned(List<Resource> pods, boolean orphans) {
        List<Resource> owned = new ArrayList<>();
        List<ReadFailure> failures = new ArrayList<>();
        for (Resource pod : pods) {
            if (failures.isEmpty() && !List.of("Succeeded", "Failed").contains(pod.text("status", "phase"))) {
                owns(pod, "Pod", orphans, LONGEST_CHAIN).match(owner -> owned.add(pod), () -> false, failures::add);
            }
        }
        return failures.isEmpty() ? Answer.listing(owned) : Answer.unreadable(failures.get(0));
    }

    /** Found if the object is the workload, or is owned by it. */
    private Answer<Resource> owns(Resource object, String kind, boolean orphans, int links) {
        List<Owner> owners = ownersOf(object);
        if (isWorkload(new Owner("", kind, object.name())) || owners.stream().anyMatch(this::isWorkload)) {
            return Answer.found(object);
        }
        // Kubernetes' own kinds own their Pods directly, or through one object whose name tells.
        if (owners.isEmpty() || links == 0 || !binding.apiVersion().contains(".")) {
            return Answer.absent();
        }
        Owner next = owners.get(owners.size() - 1);
        return ownersByName
                .computeIfAbsent(
                        Probe.InMember.all(cluster, next.apiVersion(), next.kind(), object.namespace()), this::byName)
                .flatMap(all -> all.containsKey(next.name()) ? Answer.found(all.get(next.name())) : Answer.absent())
                .match(
                        found -> owns(found, next.kind(), orphans, links - 1),
                        () -> orphans ? Answer.found(object) : Answer.absent(),
                        Answer::unreadable);
    }

    private Answer<Map<String, Resource>> byName(Probe probe) {
        return reader.read(probe)
                .map(all -> all.stream().collect(toMap(Resource::name, each -> each, (first, second) -> first)));
    }

    /** Its controller, and what that one's name says of the next: a ReplicaSet ends in its hash, and a CronJob's Job in a time. */
    private List<Owner> ownersOf(Resource object) {
        JsonNode references = object.at("metadata", "ownerReferences");
        Optional<Owner> controller = references
                .valueStream()
                .max(comparing(each -> each.path("controller").asBoolean()))
                .map(each ->
                        new Owner(Json.text(each, "apiVersion"), Json.text(each, "kind"), Json.text(each, "name")));
        String suffix =
                switch (binding.groupKind()) {
                    case "Deployment.apps" ->
                        "-" + Pattern.quote(object.text("metadata", "labels", "pod-template-hash"));
                    case "CronJob.batch" -> "-[0-9]+";
                    default -> "";
                };
        Optional<Owner> named = controller
                .filter(owner -> !suffix.isEmpty()
                        && List.of("ReplicaSet", "Job").contains(owner.kind())
                        && owner.name().matches(Pattern.quote(binding.id().name()) + suffix))
                .map(owner -> new Owner(
                        binding.apiVersion(), binding.id().kind(), binding.id().name()));
        return Stream.concat(named.stream(), controller.stream()).toList();
    }

    private boolean isWorkload(Owner owner) {
        return owner.kind().equals(binding.id().kind())
                && owner.name().equals(binding.id().name());
    }
}
