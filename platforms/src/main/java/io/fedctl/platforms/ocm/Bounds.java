package io.fedctl.platforms.ocm;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A set of clusters that is only partly known. Clusters go by their number in the {@link Hub}, and neither bit set is
 * ever changed.
 *
 * @param certain the clusters that are in it
 * @param possible those, and the clusters that may be
 */
record Bounds(BitSet certain, BitSet possible) {
    static final Bounds NONE = exactly(new BitSet());

    static Bounds exactly(BitSet clusters) {
        return new Bounds(clusters, clusters);
    }

    static BitSet bits(IntStream clusters) {
        return clusters.collect(BitSet::new, BitSet::set, BitSet::or);
    }

    boolean isExact() {
        return certain.equals(possible);
    }

    IntStream doubtful() {
        return possible.stream().filter(cluster -> !certain.get(cluster));
    }

    /** The bounds of a set that is either this or the other. */
    Bounds either(Bounds other) {
        return new Bounds(combine(certain, other.certain, BitSet::and), combine(possible, other.possible, BitSet::or));
    }

    Bounds union(Bounds other) {
        return new Bounds(combine(certain, other.certain, BitSet::or), combine(possible, other.possible, BitSet::or));
    }

    Bounds intersection(Bounds other) {
        return new Bounds(combine(certain, other.certain, BitSet::and), combine(possible, other.possible, BitSet::and));
    }

    Bounds where(IntPredicate test) {
        return intersection(exactly(bits(possible.stream().filter(test))));
    }

    /** Whether every set within the other bounds is within these. */
    boolean covers(Bounds other) {
        return either(other).equals(this);
    }

    /** Each set within these bounds that has a size in a range; or the bounds themselves, if there are too many. */
    List<Bounds> cases(int smallest, int largest, int limit) {
        List<BitSet> sets = new ArrayList<>(List.of(certain));
        for (int cluster : doubtful().toArray()) {
            for (int i = sets.size() - 1; i >= 0; i--) {
                if (sets.get(i).cardinality() < largest) {
                    BitSet larger = (BitSet) sets.get(i).clone();
                    larger.set(cluster);
                    sets.add(larger);
                }
            }
            if (sets.size() > limit) {
                return List.of(this);
            }
        }
        return sets.stream()
                .filter(set -> set.cardinality() >= smallest)
                .map(Bounds::exactly)
                .toList();
    }

    private static BitSet combine(BitSet left, BitSet right, BiConsumer<BitSet, BitSet> operation) {
        BitSet result = (BitSet) left.clone();
        operation.accept(result, right);
        return result;
    }
}
