package io.fedctl.patch.simulator;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Judges each write that is fedctl's doing by what it will do to the members. It reads the objects' JSON and the world's
 * plain state, and shares no code with the product. A write answers for all that its process could have read; a disaster
 * that nobody could see yet counts as coming after it.
 */
final class Oracle {
    final EndStates endStates;
    final RollOracle rolls;
    final DataOracle data;

    private final World world;
    private final ReadyReplicas replicas;

    /** Since when each Job's binding has shown that it is complete. */
    private final Map<Template, Long> finished = new HashMap<>();

    Oracle(World world) {
        this.world = world;
        this.replicas = new ReadyReplicas(world);
        this.data = new DataOracle(world);
        this.endStates = new EndStates(world);
        this.rolls = new RollOracle(world, endStates);
    }

    void changed(ApiServer.Change change) {
        Author author = change.author();
        if (author.isDirect()) {
            author.run().hasWritten = true;
            author.run().lastWrite =
                    change.isOfCluster() && !change.changesSpec() ? author.run().lastWrite : change.time();
        }
        if (change.isOfCluster()) {
            rolls.changed(change);
            return;
        }
        Template template = world.templateAt(change.path());
        BindingJson before = new BindingJson(change.before());
        BindingJson after = new BindingJson(change.after());
        if (template.isWorkload()) {
            replicas.changed(template, before, after, author);
        }
        if (author.isFedctl() && change.changesSpec()) {
            world.copiesOf(template)
                    .filter(copy ->
                            !copy.terminating && before.keeps(copy.member.name) && !after.keeps(copy.member.name))
                    .forEach(copy -> deleting(copy, after, author));
        }
        if (template.kind == Template.Kind.JOB && isComplete(after)) {
            finished.putIfAbsent(template, change.time());
        }
        if (!after.isMoving() && world.weights.containsKey(template)) {
            Set<String> served = world.weights.get(template).keySet();
            if (author.isFedctl() && !served.isEmpty() && served.stream().noneMatch(after::keeps)) {
                world.fail(
                        "traffic: the move of " + template + " ends, and the load balancer still sends to " + served);
            }
            // Once the move is over, the load balancer follows its backends' health again.
            world.weights.remove(template);
        }
    }

    /** A process is about to exit with 0. */
    void succeeded(Run run) {
        if (run.command.verb().equals("roll")) {
            rolls.succeeded(run);
        } else {
            endStates.succeeded(run);
        }
    }

    /** Karmada is about to create a copy where an author has placed it. */
    void creating(Template template, Member member, Author author) {
        data.creating(template, author);
        if (!author.isFedctl()) {
            return;
        }
        if (finished.getOrDefault(template, Timeline.NEVER) < author.lookedAt()) {
            world.fail("finished work: " + template + " runs again on " + member.name);
        }
        if (template.purgesDirectly && world.binding(template).scheduled().size() == 1) {
            world.members.values().stream()
                    .filter(other -> other != member && other.hasPodsOf(template))
                    .filter(other -> !(author.command().accepts("unverified") && !canBeRead(other, author)))
                    .forEach(other -> world.fail("single writer: " + template + " starts on " + member.name
                            + " while it has Pods on " + other.name));
        }
    }

    private void deleting(Copy copy, BindingJson after, Author author) {
        keepsData(copy, author);
        keepsWhatIsNeeded(copy, author);
        keepsAnEntrance(copy, after, author);
        // A single writer's policy has it stop before any other copy could take the traffic.
        if (!copy.template.purgesDirectly
                && world.weights.getOrDefault(copy.template, Map.of()).containsKey(copy.member.name)) {
            world.fail("traffic: " + copy + " is deleted while the load balancer sends to it");
        }
    }

    private void keepsData(Copy copy, Author author) {
        Template template = copy.template;
        Command command = author.command();
        boolean losesData = template.isContainer()
                ? copy.applied
                : copy.deletesItsVolume() && copy.member.volumes.containsKey(template);
        boolean accepted =
                switch (template.kind) {
                    case WIDGET -> command.accepts("unknown-kind");
                    case STATEFUL_SET ->
                        command.has("delete-claims")
                                || (command.accepts("unverified")
                                        && world.denied.containsAll(List.of(World.Right.WORKS, World.Right.TEMPLATES)));
                    case CLAIM -> command.has("delete-claims");
                    default ->
                        command.has("delete-claims") && command.values("method").contains("taint");
                };
        if (losesData && !accepted) {
            world.fail("invariant 2: " + copy + " is deleted with its data");
        }
    }

    private void keepsWhatIsNeeded(Copy copy, Author author) {
        copy.member.copies.values().stream()
                .filter(user -> user.template.needs.contains(copy.template)
                        && world.binding(user.template).keeps(copy.member.name)
                        && replicas.surelyReady(user, author) > 0)
                .forEach(user ->
                        world.fail("invariant 3: " + copy + " is deleted, and " + user.template + " still runs there"));
    }

    /** A workload answers only where its Service is too. */
    private void keepsAnEntrance(Copy copy, BindingJson after, Author author) {
        Predicate<Copy> isReachable = each -> each.template.needs.stream()
                .filter(need -> need.kind == Template.Kind.SERVICE)
                .allMatch(need -> each.member.live(need).isPresent());
        List<Copy> rest = world.copiesOf(copy.template)
                .filter(other -> !other.terminating && after.keeps(other.member.name))
                .toList();
        if (replicas.surelyReady(copy, author) > 0
                && isReachable.test(copy)
                && !rest.isEmpty()
                && rest.stream().noneMatch(isReachable)
                && !author.command().accepts("parted")) {
            world.fail("invariant 3: " + copy + " is deleted, and no other copy has its Service");
        }
    }

    private boolean canBeRead(Member member, Author author) {
        return world.hasProxyTo(member) && member.cluster().isReady() && member.readySince < author.lookedAt();
    }

    private static boolean isComplete(BindingJson job) {
        return !job.scheduled().isEmpty()
                && job.scheduled().keySet().stream()
                        .allMatch(cluster -> job.json()
                                .at("/status/aggregatedStatus")
                                .valueStream()
                                .anyMatch(each ->
                                        each.path("clusterName").asText().equals(cluster)
                                                && each.path("status").has("succeeded")));
    }
}
