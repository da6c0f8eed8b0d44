package io.fedctl.platforms.ocm;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.edit.Change;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds predictions against a plain scheduler that is run in random orders, with a cache that lags. */
class AnyOrderTest {
    private static final int ORDERS = 20;

    private record Spec(String name, int wanted, boolean tolerates, int steady, int balance, int cpu, int addOn) {
        String yaml() {
            return """
                    numberOfClusters: %d, tolerations: [%s], prioritizerPolicy: {mode: Exact, configurations: [
                      {scoreCoordinate: {builtIn: Steady}, weight: %d}, {scoreCoordinate: {builtIn: Balance}, weight: %d},
                      {scoreCoordinate: {builtIn: ResourceAllocatableCPU}, weight: %d}, {scoreCoordinate: {type: AddOn}, weight: %d}]}
                    """.formatted(wanted, tolerates ? "{key: x}" : "", steady, balance, cpu, addOn);
        }
    }

    private final Random random = new Random(1);
    private final Map<String, Integer> cpus = new TreeMap<>();
    private final Map<String, Integer> addOnScores = new HashMap<>();
    private final Map<String, String> effects = new HashMap<>();

    @ParameterizedTest
    @CsvSource({"5, 10, 1, 60", "5, 10, 2, 30", "3, 3, 1, 40", "24, 30, 1, 4"})
    void noOrderContradictsAPrediction(int clusters, int placements, int written, int hubs) {
        long stated = IntStream.range(0, hubs)
                .mapToLong(i -> checkOneHub(clusters, placements, written))
                .sum();

        assertThat(stated).isGreaterThan(hubs * placements / 3L);
    }

    /** Returns how many Placements were not left open. */
    private long checkOneHub(int clusters, int placements, int written) {
        effects.clear();
        IntStream.range(0, clusters).forEach(i -> cpus.put("c" + i, pick(8, 16, 20, 64)));
        cpus.keySet().forEach(name -> addOnScores.put(name, 0));
        List<String> names = new ArrayList<>(cpus.keySet());
        Collections.shuffle(names, random);
        Map<String, String> writes = names.stream()
                .limit(written)
                .collect(toMap(
                        name -> name,
                        name -> List.of("NoSelect", "NoSelectIfNew", "-").get(random.nextInt(3))));
        writes.forEach((name, effect) -> effects.put(name, effect.equals("-") ? "NoSelect" : "-"));
        List<Spec> specs = IntStream.range(0, placements)
                .mapToObj(i -> new Spec(
                        "p" + i,
                        pick(1, 1, 2, 3, 99),
                        random.nextInt(3) == 0,
                        pick(0, 1, 1, 1, 3),
                        pick(-1, 0, 1, 1, 1, 1),
                        pick(-1, 0, 0, 0, 2),
                        random.nextInt(30) == 0 ? 1 : 0))
                .toList();
        Map<String, Set<String>> before = specs.stream().collect(toMap(Spec::name, spec -> Set.of()));
        play(specs, before, Map.of());
        play(specs, before, Map.of());
        SampleHub hub = new SampleHub();
        cpus.forEach((name, count) ->
                hub.cluster(name, count, "NoSelect".equals(effects.get(name)) ? "{key: x, effect: NoSelect}" : ""));
        specs.forEach(spec -> hub.placement(spec.name(), spec.yaml(), before.get(spec.name())));

        List<Prediction> predictions = hub.predict(writes.entrySet().stream()
                        .map(write -> hub.taint(write.getKey(), write.getValue()))
                        .toArray(Change[]::new))
                .predictions();

        Map<String, String> effectsBefore = Map.copyOf(effects);
        for (int order = 0; order < ORDERS; order++) {
            effects.putAll(effectsBefore);
            addOnScores.replaceAll((name, score) -> random.nextInt(201) - 100);
            Map<String, Set<String>> really = new HashMap<>(before);
            play(specs, really, writes);
            for (Prediction prediction : predictions) {
                Set<String> got = really.remove(prediction.workload().name());
                if (!isOpen(prediction)) {
                    assertThat(got)
                            .as("%s", prediction)
                            .isEqualTo(prediction.after().clusters());
                } else if (prediction.verdict() != Verdict.UNKNOWN) {
                    assertThat(got.containsAll(prediction.after().clusters()))
                            .as("%s", prediction)
                            .isTrue();
                }
            }
            really.forEach((name, got) -> assertThat(got).as(name).isEqualTo(before.get(name)));
        }
        return placements - predictions.stream().filter(AnyOrderTest::isOpen).count();
    }

    private static boolean isOpen(Prediction prediction) {
        return prediction.verdict() == Verdict.UNKNOWN
                || prediction.why().matches(".*(chosen by score|order of events).*");
    }

    /** Each write wakes every Placement, and may arrive before the earlier one has been worked off. */
    private void play(List<Spec> specs, Map<String, Set<String>> decisions, Map<String, String> writes) {
        List<String> unwritten = new ArrayList<>(writes.keySet());
        Collections.shuffle(unwritten, random);
        List<Spec> queue = new ArrayList<>(writes.isEmpty() ? specs : List.of());
        Map<String, Set<String>> cache = Map.copyOf(decisions);
        while (!queue.isEmpty() || !unwritten.isEmpty()) {
            if (!unwritten.isEmpty() && (queue.isEmpty() || random.nextInt(8) == 0)) {
                String cluster = unwritten.remove(0);
                effects.put(cluster, writes.get(cluster));
                queue = new ArrayList<>(specs);
            }
            cache = random.nextBoolean() ? cache : Map.copyOf(decisions);
            Spec spec = queue.remove(random.nextInt(queue.size()));
            Set<String> choice = choose(spec, decisions.get(spec.name()), cache);
            if (!choice.equals(decisions.put(spec.name(), choice))) {
                queue.add(spec);
            }
        }
    }

    private Set<String> choose(Spec spec, Set<String> own, Map<String, Set<String>> decisions) {
        List<String> feasible = cpus.keySet().stream()
                .filter(name -> spec.tolerates()
                        || switch (effects.getOrDefault(name, "-")) {
                            case "NoSelect" -> false;
                            case "NoSelectIfNew" -> own.contains(name);
                            default -> true;
                        })
                .toList();
        Map<String, Integer> counts = new HashMap<>();
        decisions.entrySet().stream()
                .filter(other -> !other.getKey().equals(spec.name()))
                .forEach(other -> other.getValue().forEach(name -> counts.merge(name, 1, Integer::sum)));
        int highest = counts.values().stream().reduce(0, Math::max);
        IntSummaryStatistics sizes = feasible.stream().mapToInt(cpus::get).summaryStatistics();
        double width = sizes.getMax() - sizes.getMin();
        Map<String, Long> scores = feasible.stream()
                .collect(toMap(
                        name -> name,
                        name -> (own.contains(name) ? 100L : 0L) * spec.steady()
                                + Load.balance(counts.getOrDefault(name, 0), highest) * spec.balance()
                                + (width == 0
                                                ? 100
                                                : (long) (((cpus.get(name) - sizes.getMin()) / width - 0.5) * 2 * 100))
                                        * spec.cpu()
                                + (long) addOnScores.get(name) * spec.addOn()));
        return feasible.stream()
                .sorted(comparing(name -> -scores.get(name)))
                .limit(spec.wanted())
                .collect(toSet());
    }

    private int pick(int... values) {
        return values[random.nextInt(values.length)];
    }
}
