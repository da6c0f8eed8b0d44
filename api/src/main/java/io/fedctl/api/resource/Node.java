package io.fedctl.api.resource;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.node.BooleanNode;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Json;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A Kubernetes node: a typed view of a {@link Resource}. */
public record Node(Resource resource) implements Taintable {
    public static final ResourceType TYPE = new ResourceType("", "v1", "Node", "nodes", false);
    public static final String HOSTNAME_LABEL = "kubernetes.io/hostname";
    public static final String ROLE_PREFIX = "node-role.kubernetes.io/";

    /** The taint that Kubernetes puts on a node while it is unschedulable. */
    public static final Taint CORDON = new Taint("node.kubernetes.io/unschedulable", "", Effect.NO_SCHEDULE);

    /** The roles that a node's labels give it. */
    public static SortedSet<String> roles(Map<String, String> labels) {
        return labels.keySet().stream()
                .filter(key -> key.startsWith(ROLE_PREFIX))
                .map(key -> key.substring(ROLE_PREFIX.length()))
                .collect(toCollection(TreeSet::new));
    }

    /** The cordon counts even before Kubernetes adds its taint, and no longer once the field is cleared. */
    @Override
    public List<Taint> effectiveTaints() {
        return Stream.concat(
                        taints().stream().filter(taint -> !CORDON.sameAs(taint)),
                        unschedulable() ? Stream.of(CORDON) : Stream.empty())
                .toList();
    }

    @Override
    public Resource without(List<Taint> unwanted) {
        Resource untainted = Taintable.super.without(unwanted);
        return CORDON.isAmong(unwanted) ? new Node(untainted).withUnschedulable(false) : untainted;
    }

    @Override
    public boolean unschedulable() {
        return resource.at("spec", "unschedulable").asBoolean();
    }

    @Override
    public Resource withUnschedulable(boolean unschedulable) {
        return unschedulable == unschedulable()
                ? resource
                : resource.with(unschedulable ? BooleanNode.TRUE : null, "spec", "unschedulable");
    }

    public List<String> addresses() {
        return Json.list(resource.at("status", "addresses"), address -> Json.text(address, "address"));
    }
}
