package io.fedctl.platforms.nodes;

import static java.util.Comparator.naturalOrder;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.impact.Eviction;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.Toleration;
import io.fedctl.api.text.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A Pod, as the taint eviction controller and the kubelet treat it. */
record Pod(Resource resource) implements Workload {
    private static final String MIRROR = "kubernetes.io/config.mirror";

    @Override
    public Id id() {
        return new Id(resource.name(), resource.namespace(), "Pod", resource.name());
    }

    @Override
    public Placement placement() {
        return Placement.of(Map.of(node(), isFinished() ? 0 : 1));
    }

    @Override
    public Optional<Eviction> eviction(List<Taint> taints, Instant now) {
        if (isStatic()) {
            return Optional.empty();
        }
        return Eviction.earliest(taints.stream()
                .filter(taint -> taint.effect().equals(Effect.NO_EXECUTE))
                .flatMap(taint -> eviction(taint, now).stream()));
    }

    /** Only what a prediction reads: containers, and other annotations, may hold secrets. */
    Resource essentials() {
        ObjectNode json = resource.json();
        json.withObjectProperty("metadata")
                .retain("name", "namespace", "uid", "ownerReferences", "creationTimestamp", "deletionTimestamp");
        json.withObjectProperty("spec").retain("nodeName", "tolerations");
        json.withObjectProperty("status").retain("phase", "startTime");
        String mirror = resource.annotations().get(MIRROR);
        return mirror == null ? Resource.of(json) : Resource.of(json).withAnnotation(MIRROR, mirror);
    }

    String node() {
        return resource.text("spec", "nodeName");
    }

    Stream<Toleration> tolerations() {
        return resource.tolerations(List.of("spec", "tolerations")).stream();
    }

    boolean isFinished() {
        return List.of("Succeeded", "Failed").contains(resource.text("status", "phase"));
    }

    boolean hasOwner() {
        return !resource.at("metadata", "ownerReferences").isEmpty();
    }

    /** Whether it only mirrors what a kubelet runs from a manifest. Older snapshots show that by the owner alone. */
    boolean isStatic() {
        return resource.annotations().containsKey(MIRROR)
                || resource.at("metadata", "ownerReferences")
                        .valueStream()
                        .anyMatch(owner -> Json.text(owner, "apiVersion").equals("v1")
                                && Json.text(owner, "kind").equals("Node")
                                && owner.path("controller").asBoolean());
    }

    private Optional<Eviction> eviction(Taint taint, Instant now) {
        Optional<Toleration> first =
                tolerations().filter(each -> each.tolerates(taint)).findFirst();
        if (first.isEmpty()) {
            return Optional.of(new Eviction(now, taint, null));
        }
        return first.filter(toleration -> toleration.seconds() != null)
                .map(toleration -> Eviction.after(toleration, taint.untimed(), timerStart(taint, now)))
                .map(eviction -> new Eviction(eviction.at(), taint, eviction.toleration()));
    }

    /** The timer starts when the Pod and the taint are both on the node. */
    private Instant timerStart(Taint taint, Instant now) {
        Instant added = taint.timeAdded();
        if (added == null) {
            return now;
        }
        return Stream.of(resource.at("metadata", "creationTimestamp"), resource.at("status", "startTime"))
                .flatMap(time -> Json.time(time).stream())
                .filter(added::isBefore)
                .max(naturalOrder())
                .orElse(added);
    }
}
