package io.fedctl.platforms.ocm;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Eviction;
import java.time.Instant;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * What one Placement can choose from, before and after a change.
 *
 * @param was the Placement before the change
 * @param placement the Placement after it
 * @param selected the clusters in its decisions
 * @param choosesAgain whether the change makes the controller schedule it
 * @param matching the clusters in its sets that meet its predicates after the change
 * @param problem why its choice cannot be modelled
 */
record Prospects(
        HubChange change,
        OcmPlacement was,
        OcmPlacement placement,
        Bounds selected,
        boolean choosesAgain,
        Bounds matchedBefore,
        Bounds matching,
        Prioritizers prioritizers,
        Optional<String> problem) {

    static Prospects of(HubChange change, OcmPlacement was, OcmPlacement placement) {
        Bounds selected = change.after().numbers(placement.placement().clusters());
        Bounds offeredBefore = offered(change, change.before(), was, selected);
        Bounds offered = offered(change, change.after(), was, selected);
        boolean choosesAgain = placement.whyUnscheduled().isEmpty()
                && (!was.equals(placement)
                        || offered.union(offeredBefore)
                                .union(selected)
                                .possible()
                                .intersects(change.written().possible()));
        try {
            change.sets().requireValidFor(placement.resource());
            placement.requireWellFormed();
            Bounds before = offeredBefore.intersection(was.matching(change.before()));
            Bounds after = offered.intersection(placement.matching(change.after()));
            Prioritizers prioritizers = placement.prioritizers();
            BitSet passedOver = passedOver(change, was, selected, before);
            IntPredicate inItsSets = cluster -> change.sets().known() || !passedOver.get(cluster);
            return new Prospects(
                    change,
                    was,
                    placement,
                    selected,
                    choosesAgain,
                    resolve(before, selected, passedOver, Bounds.NONE).where(inItsSets),
                    resolve(after, selected, passedOver, change.written()).where(inItsSets),
                    prioritizers,
                    Optional.empty());
        } catch (FedctlException e) {
            Bounds any = placement.misconfiguration().isPresent() ? Bounds.NONE : offered.either(Bounds.NONE);
            return new Prospects(
                    change,
                    was,
                    placement,
                    selected,
                    choosesAgain,
                    any,
                    any,
                    Prioritizers.NONE,
                    Optional.ofNullable(e.getMessage()));
        }
    }

    /** Its choice on the change. */
    Contender atOnce() {
        Eligibility after = eligibility(change.now());
        return contender(selected, change.isGradual() ? after.either(eligibilityBefore(change.now())) : after, after);
    }

    /** Its choice when its tolerations run out; empty if it will hold no cluster that it must leave. */
    Optional<Contender> later(Bounds soon) {
        Eligibility atLast = eligibility(Instant.MAX);
        Bounds tolerated =
                placement.tolerated(change.after(), change.now(), Instant.MAX).ifSelected();
        if (placement.whyUnscheduled().isPresent()
                || tolerated.intersection(soon).equals(soon)) {
            return Optional.empty();
        }
        long expiries = change.after()
                .clusters()
                .flatMap(cluster -> placement.expiries(cluster, change.now()))
                .map(Eviction::at)
                .filter(change.now()::isBefore)
                .distinct()
                .count();
        boolean inOneStep = expiries <= 1 && soon.isExact();
        return Optional.of(contender(soon, inOneStep ? atLast : atLast.either(eligibility(change.now())), atLast));
    }

    Eligibility eligibility(Instant time) {
        return placement.tolerated(change.after(), change.now(), time).within(matching);
    }

    Eligibility eligibilityBefore(Instant time) {
        return was.tolerated(change.before(), change.now(), time).within(matchedBefore);
    }

    private Contender contender(Bounds start, Eligibility meanwhile, Eligibility atLast) {
        Chooser chooser = new Chooser(
                change.after(), atLast, prioritizers, placement.wanted().orElse(Integer.MAX_VALUE));
        return new Contender(start, chooser.among(meanwhile), chooser);
    }

    /** Where the sets could not be read, a cluster that it has selected is in them, whatever its label. */
    private static Bounds offered(HubChange change, Hub hub, OcmPlacement placement, Bounds selected) {
        Bounds offered = Bounds.exactly(hub.where(change.sets().offeredTo(placement.resource())));
        if (!change.sets().known()) {
            Bounds guessed = Bounds.exactly(change.before().where(change.sets().offeredTo(placement.resource())));
            offered =
                    offered.union(selected.where(cluster -> !guessed.possible().get(cluster)));
        }
        return offered.intersection(
                Bounds.exactly(hub.where(cluster -> !cluster.resource().isTerminating())));
    }

    /** The clusters that a Placement with a vacancy would have taken already, had they really qualified. */
    private static BitSet passedOver(HubChange change, OcmPlacement was, Bounds selected, Bounds candidates) {
        boolean full = selected.certain().cardinality() >= was.wanted().orElse(Integer.MAX_VALUE);
        if (full || was.misconfiguration().isPresent()) {
            return new BitSet();
        }
        return was.tolerated(change.before(), change.now(), change.now())
                .ifNew()
                .intersection(candidates)
                .where(cluster -> !selected.certain().get(cluster))
                .possible();
    }

    /** The decisions show what a CEL predicate makes of a cluster, as long as that cluster does not change. */
    private static Bounds resolve(Bounds matching, Bounds selected, BitSet passedOver, Bounds changed) {
        Bounds met = selected.where(cluster ->
                matching.possible().get(cluster) && !changed.possible().get(cluster));
        return matching.union(met)
                .where(cluster ->
                        matching.certain().get(cluster) || changed.possible().get(cluster) || !passedOver.get(cluster));
    }
}
