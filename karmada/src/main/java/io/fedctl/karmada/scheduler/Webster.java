package io.fedctl.karmada.scheduler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.util.Comparator;
import java.util.Map;
import java.util.PriorityQueue;

/** Webster's method of apportionment, with Karmada's rules for ties. */
public final class Webster {
    private record Party(String name, long weight, int seats) {
        double claim() {
            return weight / (2.0 * seats + 1);
        }
    }

    private static final int FNV_OFFSET = 0x811c9dc5;
    private static final int FNV_PRIME = 0x01000193;

    private Webster() {}

    /** Gives each replica to the highest claim. Ties go to fewer seats, then by name, in an order that the uid picks. */
    public static Map<String, Integer> divide(int replicas, Map<String, Long> weights, String uid) {
        Comparator<String> names =
                !uid.isEmpty() && (fnv1a(uid) & 1) == 1 ? Comparator.reverseOrder() : Comparator.naturalOrder();
        PriorityQueue<Party> parties = new PriorityQueue<>(weights.size() + 1, (one, other) -> {
            int order = Double.compare(other.claim(), one.claim());
            order = order != 0 ? order : Integer.compare(one.seats(), other.seats());
            return order != 0 ? order : names.compare(one.name(), other.name());
        });
        // With one seat a party held back, the rounded-down shares are certain, and only the rest need a contest.
        Map<String, Integer> certain =
                replicas > weights.size() ? RoundingDown.shares(replicas - weights.size(), weights) : Map.of();
        weights.forEach((name, weight) -> parties.add(new Party(name, weight, certain.getOrDefault(name, 0))));
        for (long seat = RoundingDown.total(certain); seat < replicas; seat++) {
            Party winner = parties.remove();
            parties.add(new Party(winner.name(), winner.weight(), winner.seats() + 1));
        }
        return parties.stream().collect(toMap(Party::name, Party::seats));
    }

    private static int fnv1a(String text) {
        int hash = FNV_OFFSET;
        for (byte each : text.getBytes(UTF_8)) {
            hash = (hash ^ (each & 0xff)) * FNV_PRIME;
        }
        return hash;
    }
}
