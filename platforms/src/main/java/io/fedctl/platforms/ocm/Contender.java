package io.fedctl.platforms.ocm;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A Placement that chooses again, with every decision that it may hold on the way. */
final class Contender {
    /** Beyond this many, its decisions are merged into one pair of bounds, which is quicker and leaves more open. */
    private static final int MOST_DECISIONS = 32;

    private final Chooser meanwhile;
    private final Chooser atLast;
    private final Set<Bounds> decisions = new LinkedHashSet<>();
    private Bounds envelope;
    private boolean merged;

    /** It chooses any number of times as {@code meanwhile}, whose bounds must cover those of {@code atLast}. */
    Contender(Bounds start, Chooser meanwhile, Chooser atLast) {
        this.meanwhile = meanwhile;
        this.atLast = atLast;
        this.envelope = start;
        decisions.add(start);
    }

    /**
     * Lets Placements choose in every order at once. Each is given the least and the most that the others can ever
     * put on a cluster; what it may then choose widens those counts, until nothing widens. No order, and no lag of
     * the controller's cache, can lead outside the result.
     *
     * @param load the decisions of all that do not choose
     * @return where each may come to rest
     */
    static List<Bounds> settle(List<Contender> contenders, Load load) {
        contenders.forEach(contender -> load.add(contender.envelope));
        List<Contender> unsettled = contenders;
        while (!unsettled.isEmpty()) {
            boolean widened = false;
            for (Contender contender : unsettled) {
                widened |= contender.explore(load);
            }
            unsettled = widened
                    ? contenders.stream()
                            .filter(each -> each.meanwhile.heedsOthers())
                            .toList()
                    : List.of();
        }
        return contenders.stream().map(contender -> contender.outcome(load)).toList();
    }

    /** Adds all that it may choose under this load, and tells whether the load changed by that. */
    private boolean explore(Load load) {
        Bounds before = envelope;
        List<List<Range>> balance = balanceScores(load);
        Deque<Bounds> unexplored = new ArrayDeque<>(decisions);
        while (!unexplored.isEmpty()) {
            Bounds selected = unexplored.remove();
            for (Bounds choice : meanwhile.choose(selected, balance)) {
                envelope = envelope.either(choice);
                if (!merged) {
                    choice.cases(meanwhile.fewest(selected), meanwhile.wanted(), MOST_DECISIONS).stream()
                            .filter(decisions::add)
                            .forEach(unexplored::add);
                }
            }
            merged |= decisions.size() > MOST_DECISIONS;
            if (merged && !decisions.equals(Set.of(envelope))) {
                decisions.clear();
                decisions.add(envelope);
                unexplored = new ArrayDeque<>(decisions);
            }
        }
        load.remove(before);
        load.add(envelope);
        return !envelope.equals(before);
    }

    /** A changed decision makes its Placement choose again, so it rests only on one that it may choose once more. */
    private Bounds outcome(Load load) {
        List<List<Range>> balance = balanceScores(load);
        return decisions.stream()
                .flatMap(selected -> atLast.choose(selected, balance).stream()
                        .filter(choice -> !selected.isExact() || choice.covers(selected))
                        .map(choice -> selected.isExact() ? selected : choice))
                .reduce(Bounds::either)
                .orElse(envelope);
    }

    /** Balance leaves out the Placement's own decision. */
    private List<List<Range>> balanceScores(Load load) {
        if (!meanwhile.heedsOthers()) {
            return List.of();
        }
        load.remove(envelope);
        List<List<Range>> scores = load.balanceScores();
        load.add(envelope);
        return scores;
    }
}
