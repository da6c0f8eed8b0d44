package io.fedctl.karmada.scheduler;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import io.fedctl.api.impact.NotModelledException;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.PlacementRules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Karmada's spread over regions: choose the regions, take the best cluster of each, and fill up from their others. */
record RegionSpreading(PlacementRules.Spread regions, PlacementRules.Spread clusters, boolean divided, int replicas) {
    private record Region(String name, List<Candidate> members, long score) {}

    /** Some regions, as bits for their places in the list of all, with their total score and number of clusters. */
    private record Choice(int places, long score, int size) {
        static final Choice NONE = new Choice(0, 0, 0);

        Choice with(int place, Region region) {
            return new Choice(
                    places | (1 << place),
                    score + region.score(),
                    size + region.members().size());
        }

        boolean beats(@Nullable Choice other) {
            return other == null || score > other.score || (score == other.score && size > other.size);
        }
    }

    /** Every combination of regions is weighed, so their number is capped. */
    private static final int MOST_REGIONS = 20;

    private static final long ROOM_POINTS = 1000;
    private static final long INCUMBENT_POINTS = 100;
    private static final Comparator<Region> BY_SCORE =
            comparingLong((Region each) -> -each.score()).thenComparing(Region::name);

    List<Candidate> select(List<Candidate> ranked) throws NoPlacementException {
        List<Region> all =
                ranked.stream()
                        .collect(groupingBy(
                                each -> each.cluster().field("region").get(0)))
                        .entrySet()
                        .stream()
                        .map(region -> new Region(region.getKey(), region.getValue(), score(region.getValue())))
                        .sorted(comparingInt((Region each) -> each.members().size())
                                .thenComparing(BY_SCORE))
                        .toList();
        if (all.size() > MOST_REGIONS) {
            throw new NotModelledException("spreading over more than " + MOST_REGIONS + " regions");
        }
        List<Region> chosen = choose(all);
        List<Candidate> selected =
                chosen.stream().map(region -> region.members().get(0)).collect(toCollection(ArrayList::new));
        chosen.stream()
                .flatMap(region -> region.members().stream().skip(1))
                .sorted(Candidate.BEST_FIRST)
                .limit(Math.max(0, clusters.maxGroups() - chosen.size()))
                .forEach(selected::add);
        return selected;
    }

    /** The combination with the highest score, then the most clusters; cut back to its best regions if they suffice. */
    private List<Region> choose(List<Region> all) throws NoPlacementException {
        Choice choice = best(Choice.NONE, 0, all);
        if (choice == null) {
            throw NoPlacementException.unmet("its spread constraints need "
                    + Words.count(regions.minGroups(), "region")
                    + (clusters.minGroups() > 1 ? " and " + clusters.minGroups() + " clusters" : "") + ", and only "
                    + Words.count(size(all), "cluster") + " in " + Words.count(all.size(), "region")
                    + " can take it");
        }
        List<Region> best = IntStream.range(0, all.size())
                .filter(place -> (choice.places() >> place & 1) == 1)
                .mapToObj(all::get)
                .sorted(BY_SCORE)
                .toList();
        return IntStream.rangeClosed(1, best.size())
                .mapToObj(length -> best.subList(0, length))
                .filter(part -> justSuffices(part, all))
                .findFirst()
                .orElse(best);
    }

    /** The best way to extend a choice by later regions until it first meets both minimums; null if there is none. */
    private @Nullable Choice best(Choice chosen, int from, List<Region> all) {
        int count = Integer.bitCount(chosen.places());
        if (suffice(count, chosen.size())) {
            return chosen;
        }
        Choice best = null;
        for (int place = from; count < regions.maxGroups() && place < all.size(); place++) {
            Choice extended = best(chosen.with(place, all.get(place)), place + 1, all);
            best = extended != null && extended.beats(best) ? extended : best;
        }
        return best;
    }

    /** Whether the search would end on just these regions: they meet both minimums, and without the last they do not. */
    private boolean justSuffices(List<Region> part, List<Region> all) {
        Region last = Collections.max(part, comparingInt(all::indexOf));
        return suffice(part.size(), size(part))
                && !suffice(part.size() - 1, size(part) - last.members().size());
    }

    private boolean suffice(int regionCount, int clusterCount) {
        return regionCount >= regions.minGroups() && clusterCount >= clusters.minGroups();
    }

    /** Room decides, and incumbency breaks ties. */
    private long score(List<Candidate> members) {
        if (!divided) {
            List<Candidate> roomy = members.stream()
                    .filter(each -> each.available() >= replicas)
                    .toList();
            return roomy.size() * ROOM_POINTS + incumbency(roomy);
        }
        long share = (replicas + regions.minGroups() - 1L) / regions.minGroups();
        int needed = Math.min(members.size(), Math.max(regions.minGroups(), clusters.minGroups()));
        while (needed < members.size() && Candidate.available(members.subList(0, needed)) < share) {
            needed++;
        }
        return Math.min(share, Candidate.available(members)) * ROOM_POINTS + incumbency(members.subList(0, needed));
    }

    private static long incumbency(List<Candidate> members) {
        return members.stream().filter(Candidate::current).count() * INCUMBENT_POINTS / Math.max(1, members.size());
    }

    private static int size(List<Region> chosen) {
        return chosen.stream().mapToInt(region -> region.members().size()).sum();
    }
}
