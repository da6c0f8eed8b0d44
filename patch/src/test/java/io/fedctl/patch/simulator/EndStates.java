package io.fedctl.patch.simulator;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Invariants 4 and 6: what exit 0 promises, and what a drain and a restore leave as it was. */
final class EndStates {
    private final World world;

    EndStates(World world) {
        this.world = world;
    }

    /** Others may write between a process's last read and its exit, so the state must have held at some time after its last write. */
    void succeeded(Run run) {
        Command command = run.command;
        for (String cluster : command.has("dry-run") ? List.<String>of() : command.clusters()) {
            String promise = "invariant 4: " + command + " succeeds, but on " + cluster;
            if (command.has("traffic") && !command.has("only") && !command.has("skip") && run.isAlone) {
                world.balancer.require(cluster, command.verb().equals("restore"));
            }
            switch (command.verb()) {
                case "drain" -> requireDrained(run.lastWrite, promise, cluster, command);
                case "restore" -> require(run.lastWrite, promise, objects -> whyNotRestored(objects, cluster, command));
                case "uncordon" -> {
                    // It opens the cluster first, and a colleague is free to cordon it again while the moves go back.
                    require(run.began, promise, objects -> whyNotOpen(objects, cluster));
                    require(
                            run.lastWrite,
                            promise,
                            objects -> isCordoned(objects, cluster)
                                    ? Optional.empty()
                                    : whyNotTakenBack(objects, cluster));
                }
                default -> {}
            }
        }
    }

    /** Its bindings have let go, and the copies that were deleted by then are gone, as far as their Works can be read. */
    void requireDrained(long since, String promise, String cluster, Command command) {
        require(since, promise, objects -> whyNotDrained(objects, cluster, command));
        Member member = world.members.get(cluster);
        if (member.isUp()
                && member.cluster().isReady()
                && member.readySince < since
                && !world.denied.contains(World.Right.WORKS)) {
            member.copies.values().stream()
                    .filter(copy -> copy.terminatingSince < since
                            && !world.binding(copy.template).placed().containsKey(cluster))
                    .forEach(copy -> world.fail(promise + " " + copy.template + " is still being deleted"));
        }
    }

    /** Fails unless the objects have lacked nothing at some moment since a time. */
    private void require(long since, String promise, Function<Map<String, JsonNode>, Optional<String>> lack) {
        if (!world.server.hasHeldSince(since, objects -> lack.apply(objects).isEmpty())) {
            world.fail(promise + " " + lack.apply(world.server.objects).orElseThrow());
        }
    }

    private Optional<String> whyNotDrained(Map<String, JsonNode> objects, String cluster, Command command) {
        if (!isCordoned(objects, cluster)) {
            return Optional.of("there is no cordon");
        }
        List<Template> there = workloads()
                .filter(workload -> binding(objects, workload).placed().containsKey(cluster)
                        || isHeld(binding(objects, workload), cluster))
                .toList();
        List<Template> staying = there.stream()
                .filter(workload -> stays(workload, cluster, command))
                .toList();
        return there.stream()
                .filter(not(staying::contains))
                .filter(workload -> staying.isEmpty()
                        || (workload.policy.isDivided() && workload.replicas > 0)
                        || !isAlsoElsewhere(binding(objects, workload)))
                .findFirst()
                .map(workload -> workload + " is " + binding(objects, workload));
    }

    /** Each binding as it is now, to {@link #requireAsBefore} later. */
    Map<Template, BindingJson> snapshot() {
        return world.templates.stream().collect(toMap(template -> template, world::binding));
    }

    /** Volumes that were used meanwhile stay, held or noted. */
    void requireAsBefore(Map<Template, BindingJson> snapshot) {
        requireNoTrace();
        for (Template template : world.templates) {
            BindingJson then = snapshot.get(template);
            BindingJson now = world.binding(template);
            if (!now.scheduled().equals(then.scheduled())
                    || !now.affinity().equals(then.affinity())
                    || !now.spec().path("placement").equals(then.spec().path("placement"))) {
                world.fail("invariant 6: " + template + " is " + now + ", and was " + then);
            }
        }
    }

    /** Once all is restored, only data is still held. */
    void requireNoTrace() {
        world.oracle.data.requireNoTrace();
        for (Template template : world.templates) {
            BindingJson now = world.binding(template);
            boolean marked = now.json()
                    .at("/metadata/annotations")
                    .propertyStream()
                    .map(Map.Entry::getKey)
                    .anyMatch(name -> name.startsWith("fedctl.io/")
                            && !Set.of("fedctl.io/left-volumes", "fedctl.io/volumes")
                                    .contains(name));
            boolean holdsData = template.kind == Template.Kind.CLAIM || template.isContainer();
            if (marked || (!now.tasks().isEmpty() && !holdsData)) {
                world.fail("invariant 6: " + template + " is still " + now);
            }
        }
    }

    private Optional<String> whyNotRestored(Map<String, JsonNode> objects, String cluster, Command command) {
        return whyNotOpen(objects, cluster)
                .or(() -> workloads()
                        .filter(command::selects)
                        .filter(workload -> {
                            BindingJson binding = binding(objects, workload);
                            return names(binding.record("moving").path("clusters"), cluster)
                                    || binding.record("moved-from").findValues("left").stream()
                                            .anyMatch(left -> names(left, cluster));
                        })
                        .findFirst()
                        .map(workload -> workload + " is " + binding(objects, workload)));
    }

    private Optional<String> whyNotOpen(Map<String, JsonNode> objects, String cluster) {
        return isCordoned(objects, cluster) ? Optional.of("there is a cordon") : Optional.empty();
    }

    private Optional<String> whyNotTakenBack(Map<String, JsonNode> objects, String cluster) {
        return workloads()
                .filter(workload -> {
                    JsonNode move = binding(objects, workload).record("moving");
                    return move.path("operation").asText().equals("drain") && names(move.path("clusters"), cluster);
                })
                .findFirst()
                .map(workload -> workload + " is " + binding(objects, workload));
    }

    private static boolean names(JsonNode clusters, String cluster) {
        return clusters.valueStream().anyMatch(name -> name.asText().equals(cluster));
    }

    private boolean stays(Template workload, String cluster, Command command) {
        Copy copy = world.members.get(cluster).copies.get(workload);
        return !command.selects(workload) || workload.policy.outlastsDrains() || (copy != null && copy.finished);
    }

    /** A duplicated workload, such as a gateway, stays for the sake of another that does. */
    private static boolean isAlsoElsewhere(BindingJson binding) {
        return binding.scheduled().size() > 1;
    }

    /** A task that only bars a cluster holds no copy. */
    private static boolean isHeld(BindingJson binding, String cluster) {
        return binding.tasks().stream()
                .anyMatch(task -> BindingJson.clusterOf(task).equals(cluster)
                        && !BindingJson.isDirect(task)
                        && task.path("reason").asText("Handover").equals("Handover"));
    }

    private Stream<Template> workloads() {
        return world.templates.stream().filter(Template::isWorkload);
    }

    private static BindingJson binding(Map<String, JsonNode> objects, Template template) {
        return new BindingJson(objects.get(template.path()));
    }

    private static boolean isCordoned(Map<String, JsonNode> objects, String cluster) {
        return new ClusterJson(objects.get(ApiServer.pathOf(cluster))).isCordoned();
    }
}
