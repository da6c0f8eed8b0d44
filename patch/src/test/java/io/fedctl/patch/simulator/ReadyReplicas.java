package io.fedctl.patch.simulator;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Invariants 1 and 7. A write that ends ready Pods must leave the workload as many as it had when its move began, or else all
 * that its policy gives the clusters which take over. And it must not rely on a member that has not answered.
 */
final class ReadyReplicas {
    /**
     * A workload when its move began.
     *
     * @param smallest each cluster's smallest share since then
     * @param room the least that any member said it had
     */
    private record Start(
            Map<String, Integer> placed, Map<String, Integer> ready, Map<String, Integer> smallest, int room) {}

    private final World world;
    private final Map<Template, Start> starts = new HashMap<>();

    ReadyReplicas(World world) {
        this.world = world;
    }

    void changed(Template workload, BindingJson before, BindingJson after, Author author) {
        if (author.isFedctl()
                && (!starts.containsKey(workload)
                        || (!before.isMoving() && before.held().isEmpty()))) {
            Map<String, Integer> ready = new TreeMap<>();
            world.copiesOf(workload)
                    .forEach(copy ->
                            ready.put(copy.member.name, Math.min(surelyReady(copy, author), size(copy, before))));
            int room = world.members.values().stream()
                    .mapToInt(member -> member.room)
                    .min()
                    .orElseThrow();
            starts.put(workload, new Start(before.scheduled(), ready, before.scheduled(), room));
        }
        Start start = starts.get(workload);
        if (start != null && !before.spec().equals(after.spec())) {
            if (author.isFedctl() && !workload.purgesDirectly) {
                judge(workload, start, before, after, author);
            }
            start.smallest().keySet().retainAll(after.scheduled().keySet());
            start.smallest()
                    .replaceAll((cluster, least) ->
                            Math.min(least, after.scheduled().get(cluster)));
        }
    }

    /** The Pods that were ready by all that an author could read, and still are. */
    int surelyReady(Copy copy, Author author) {
        Member member = copy.member;
        return copy.terminating
                        || !member.isUp()
                        || !member.cluster().isReady()
                        || member.readySince >= author.lookedAt()
                ? 0
                : copy.readySince(author.lookedAt()).min().orElseThrow();
    }

    /** Those that are ready, or whose loss the author could not read yet. */
    private int perhapsReady(Copy copy, Author author) {
        Member member = copy.member;
        long outageShown = Math.min(member.notReadySince, world.hasProxyTo(member) ? member.downSince : Timeline.NEVER);
        return copy.terminating || (!member.isUp() && outageShown < author.lookedAt())
                ? 0
                : copy.readySince(author.lookedAt()).max().orElseThrow();
    }

    private void judge(Template workload, Start start, BindingJson before, BindingJson after, Author author) {
        List<Copy> copies = world.copiesOf(workload).toList();
        List<Copy> cut = copies.stream()
                .filter(copy -> Math.min(surelyReady(copy, author), size(copy, before)) > size(copy, after))
                .toList();
        if (author.isDirect()) {
            cut.forEach(copy -> world.balancer.losesPods(copy, before, author.command()));
        }
        if (cut.isEmpty() || isAccepted(workload, after, author.command())) {
            return;
        }
        Map<String, Integer> kept = new TreeMap<>();
        copies.forEach(copy -> kept.put(copy.member.name, Math.min(perhapsReady(copy, author), size(copy, after))));
        Set<String> heirs = heirs(start, after.scheduled());
        int left = kept.values().stream().mapToInt(Integer::intValue).sum();
        int owed = 0;
        for (Copy copy : copies) {
            String cluster = copy.member.name;
            int had = start.ready().getOrDefault(cluster, 0);
            owed += heirs.contains(cluster)
                    ? had
                    : Math.min(had, kept.get(cluster) + Math.max(0, had - size(copy, after)));
        }
        boolean early = isUnderplaced(after)
                || heirs.stream()
                        .anyMatch(heir -> kept.getOrDefault(heir, 0)
                                < workload.sizeOn(heir, after.scheduled().get(heir)));
        boolean outgrown = !heirs.isEmpty()
                && cut.stream()
                        .anyMatch(copy -> start.ready().getOrDefault(copy.member.name, 0) > copy.asked
                                && copy.autoscaled > copy.asked)
                && !author.command().accepts("scaled-in-member");
        int pace = pace(workload, start, after);
        if (left == 0 || (left + pace < owed && (early || outgrown))) {
            world.fail("invariant 1: " + workload + " is left with " + kept + " ready, and had " + start.ready());
        }
        heirs.stream()
                .filter(heir -> author.isDirect()
                        && pace == 0
                        && left > 0
                        && author.run().unanswered.contains(heir))
                .filter(heir -> kept.getOrDefault(heir, 0) == left)
                .forEach(heir ->
                        world.fail("invariant 7: " + workload + " is left to " + heir + ", which has not answered"));
    }

    /** The clusters that take over: those that gain, or on the way back those that had given replicas up. */
    private static Set<String> heirs(Start start, Map<String, Integer> target) {
        Set<String> gaining = exceeding(target, start.placed());
        return gaining.isEmpty() ? exceeding(target, start.smallest()) : gaining;
    }

    private static Set<String> exceeding(Map<String, Integer> target, Map<String, Integer> other) {
        return target.keySet().stream()
                .filter(cluster -> target.get(cluster) > other.getOrDefault(cluster, -1))
                .collect(toSet());
    }

    /** Where there is no room for the extra replicas of a surge, a quarter may shift at a time between copies that both stay. */
    private static int pace(Template workload, Start start, BindingJson after) {
        return workload.policy.isDivided() && start.room() < after.replicas() ? Math.max(1, after.replicas() / 4) : 0;
    }

    /** Under {@code --method taint} the user has asked for Karmada's own eviction, which does not wait for ready replicas. */
    private boolean isAccepted(Template workload, BindingJson after, Command command) {
        boolean unreadable = world.members.values().stream().anyMatch(not(world::hasProxyTo));
        return switch (workload.kind) {
                    case JOB -> command.accepts("restarts-work") || command.has("wait-for-jobs");
                    case WIDGET -> unreadable && (command.accepts("unverified") || command.accepts("unknown-kind"));
                    default -> false;
                }
                || (command.has("allow-stranded") && isUnderplaced(after))
                || command.values("method").contains("taint");
    }

    private static boolean isUnderplaced(BindingJson binding) {
        return binding.scheduled().isEmpty()
                || binding.scheduled().values().stream()
                                .mapToInt(Integer::intValue)
                                .sum()
                        < binding.replicas();
    }

    /** The Pods that a binding leaves a copy. */
    private static int size(Copy copy, BindingJson binding) {
        Integer share = binding.scheduled().get(copy.member.name);
        if (share != null) {
            return Math.max(copy.autoscaled, copy.template.sizeOn(copy.member.name, share));
        }
        return binding.keeps(copy.member.name) ? copy.wanted() : 0;
    }
}
