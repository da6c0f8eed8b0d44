package io.fedctl.api.impact;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a change does to one workload.
 *
 * @param evictedFrom the clusters that evict it at once
 * @param after its placement once those evictions are through
 * @param later what follows when its tolerations run out
 * @param stranded whether it is left with no valid placement, or with none where a replica would run, at once or later
 * @param remedy the arguments of a fedctl command that would keep it in place; empty if there is none
 * @param risks why it may not run where it is placed
 * @param rules what its owner has said of moving it
 */
public record Prediction(
        Workload.Id workload,
        Verdict verdict,
        List<String> evictedFrom,
        Placement before,
        Placement after,
        @Nullable Later later,
        boolean stranded,
        String why,
        List<String> remedy,
        List<Risk> risks,
        List<Rule> rules) {
    /**
     * An owner's annotation.
     *
     * @param source what has it: {@code it}, {@code its Namespace} or {@code its CRD}
     */
    public record Rule(String annotation, String value, String source) {
        public static final String DATA = "fedctl.io/data";
        public static final String DRAIN = "fedctl.io/drain";
        public static final String ORDER = "fedctl.io/order";

        @Override
        public String toString() {
            return source + " has " + annotation + ": " + value;
        }
    }

    /**
     * The evictions that wait for a toleration to run out.
     *
     * @param at when the first is due
     * @param after the placement after the last
     */
    public record Later(Instant at, List<String> evictedFrom, Placement after) {
        public Later {
            evictedFrom = List.copyOf(evictedFrom);
        }
    }

    public Prediction {
        evictedFrom = List.copyOf(evictedFrom);

        remedy = List.copyOf(remedy);
        risks = List.copyOf(risks);
        rules = List.copyOf(rules);
    }

    /** One without rules. */
    public Prediction(
            Workload.Id workload,
            Verdict verdict,
            List<String> evictedFrom,
            Placement before,
            Placement after,
            @Nullable Later later,
            boolean stranded,
            String why,
            List<String> remedy,
            List<Risk> risks) {
        this(workload, verdict, evictedFrom, before, after, later, stranded, why, remedy, risks, List.of());
    }

    /** One that names no new placement. */
    public static Prediction inPlace(Workload workload, Verdict verdict, String why) {
        return inPlace(workload.id(), workload.placement(), verdict, why);
    }

    public static Prediction inPlace(Workload.Id id, Placement placement, Verdict verdict, String why) {
        return new Prediction(id, verdict, List.of(), placement, placement, null, false, why, List.of(), List.of());
    }

    /** One whose verdict follows from its evictions and placements. */
    public static Prediction of(
            Workload.Id id,
            Placement before,
            Collection<String> evictedFrom,
            Placement after,
            @Nullable Later later,
            boolean stranded,
            Collection<String> why,
            List<String> remedy) {
        Verdict verdict = after.equals(before) ? Verdict.STAYS : Verdict.MOVES;
        if (!evictedFrom.isEmpty() || later != null) {
            verdict = evictedFrom.isEmpty() ? Verdict.EVICTED_LATER : Verdict.EVICTED;
        }
        return new Prediction(
                id,
                verdict,
                List.copyOf(evictedFrom),
                before,
                after,
                later,
                stranded,
                String.join("; ", why),
                remedy,
                List.of());
    }

    /** Whether the change evicts it, at once or later. */
    public boolean isEvicted() {
        return verdict == Verdict.EVICTED || verdict == Verdict.EVICTED_LATER;
    }

    /** The placement when every eviction is through. */
    public Placement finalPlacement() {
        return later == null ? after : later.after();
    }

    /** How many replicas fewer will run in the end. */
    public int lostReplicas() {
        return (int) Math.min(
                Integer.MAX_VALUE, Math.max(0, before.total() - finalPlacement().total()));
    }

    /** The clusters that get a copy or more replicas, at once or later, with the most that each gains. */
    public Placement arrivals() {
        Placement soon = after.surplusOver(before);
        if (later == null) {
            return soon;
        }
        Placement last = later.after().surplusOver(before);
        return last.where(cluster -> last.exceeds(soon, cluster)).with(soon.clusters(), soon::on);
    }

    /** The clusters that it is new on in the end. */
    public List<String> entered() {
        return List.copyOf(finalPlacement().without(before.clusters()).clusters());
    }

    /** The clusters that it is no longer on in the end. */
    public List<String> left() {
        return List.copyOf(before.without(finalPlacement().clusters()).clusters());
    }

    /** An eviction task holds only the evicted copy. What the scheduler takes from other clusters goes at once. */
    public List<String> shrinking() {
        return before
                .where(cluster -> !evictedFrom.isEmpty()
                        && !evictedFrom.contains(cluster)
                        && after.on(cluster) < before.on(cluster))
                .clusters()
                .stream()
                .map(cluster -> "the scheduler shrinks it on " + cluster + " from " + before.on(cluster) + " to "
                        + after.on(cluster) + " before the replacements are ready")
                .toList();
    }

    public boolean has(Risk.Type type) {
        return !risks.isEmpty() && risks.stream().anyMatch(risk -> risk.type() == type);
    }

    public Prediction withRisks(List<Risk> more) {
        return amended(stranded, List.of(), more);
    }

    public Prediction without(Risk.Type type) {

        List<Risk> rest = risks.stream().filter(risk -> risk.type() != type).toList();
        return new Prediction(workload, verdict, evictedFrom, before, after, later, stranded, why, remedy, rest, rules);
    }

    public Prediction withRules(List<Rule> owners) {
        return new Prediction(
                workload, verdict, evictedFrom, before, after, later, stranded, why, remedy, risks, owners);
    }

    /** With more reasons and risks. */
    public Prediction amended(boolean isStranded, List<String> reasons, List<Risk> more) {
        if (isStranded == stranded && reasons.isEmpty() && more.isEmpty()) {
            return this;
        }
        String whole = Stream.concat(Stream.of(why), reasons.stream())
                .filter(each -> !each.isEmpty())
                .collect(joining("; "));
        List<Risk> all = Stream.concat(risks.stream(), more.stream()).toList();
        return new Prediction(
                workload, verdict, evictedFrom, before, after, later, isStranded, whole, remedy, all, rules);
    }
}
