package io.fedctl.platforms.ocm;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Plays one change through for all Placements together, since Balance makes each depend on the others. */
final class OcmForecast {
    private OcmForecast() {}

    /** Where each Placement goes at once, and where when its tolerations have run out. */
    static List<Outcome> of(int clusters, List<Prospects> all, List<Bounds> orphanedDecisions) {
        List<Bounds> soon = round(
                clusters,
                orphanedDecisions,
                all.stream().map(Prospects::selected).toList(),
                i -> Optional.of(all.get(i)).filter(Prospects::choosesAgain).map(Prospects::atOnce));
        List<Bounds> last =
                round(clusters, orphanedDecisions, soon, i -> all.get(i).later(soon.get(i)));
        return IntStream.range(0, all.size())
                .mapToObj(i -> new Outcome(all.get(i), soon.get(i), last.get(i)))
                .toList();
    }

    private static List<Bounds> round(
            int clusters, List<Bounds> orphaned, List<Bounds> decisions, IntFunction<Optional<Contender>> contenderAt) {
        Load load = new Load(clusters);
        orphaned.forEach(load::add);
        List<Integer> choosing = new ArrayList<>();
        List<Contender> contenders = new ArrayList<>();
        for (int i = 0; i < decisions.size(); i++) {
            Optional<Contender> contender = contenderAt.apply(i);
            if (contender.isPresent()) {
                choosing.add(i);
                contenders.add(contender.get());
            } else {
                load.add(decisions.get(i));
            }
        }
        List<Bounds> settled = Contender.settle(contenders, load);
        List<Bounds> result = new ArrayList<>(decisions);
        for (int i = 0; i < settled.size(); i++) {
            result.set(choosing.get(i), settled.get(i));
        }
        return result;
    }
}
