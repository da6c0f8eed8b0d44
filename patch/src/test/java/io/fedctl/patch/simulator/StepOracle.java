package io.fedctl.patch.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** When a roll may begin a step: not after a pause, not outside its window, and not with more failed clusters than it may have. */
final class StepOracle {
    /** A driver decides on a step, and may be suspended before its write is sent, for as long as its lease lasts. */
    private static final Duration DECISION_TO_WRITE = Duration.ofSeconds(90);

    private final World world;
    private final Map<String, JsonNode> records = new TreeMap<>();

    /** By the cluster that has the request, the step that was in hand when somebody asked for a pause. */
    private final Map<String, Integer> pauses = new HashMap<>();

    StepOracle(World world) {
        this.world = world;
    }

    void changed(String cluster, JsonNode before, JsonNode after, Author author) {
        records.put(cluster, after);
        if (!after.has("pausedBy")) {
            pauses.remove(cluster);
        } else if (!before.has("pausedBy")) {
            records.values().stream()
                    .filter(StepOracle::isInHand)
                    .forEach(record -> pauses.merge(cluster, lastStep(), Math::max));
        }
        if (!author.isFedctl() || !author.command().verb().equals("roll")) {
            return;
        }
        Command roll = author.command();
        if (isInHand(after) && (before.has("failed") || phase(before).equals("pending"))) {
            begins(cluster, after, roll);
        }
        if (before.has("failed") && after.has("failed") && !phase(before).equals(phase(after))) {
            world.fail("roll: it takes " + cluster + " further, although that has failed");
        }
        long failed =
                records.values().stream().filter(record -> record.has("failed")).count();
        if (roll.has("max-failed")
                && failed > Integer.parseInt(roll.value("max-failed").orElseThrow())) {
            world.fail("roll: it goes on without " + failed + " clusters");
        }
    }

    private void begins(String cluster, JsonNode record, Command roll) {
        if (pauses.values().stream().anyMatch(step -> record.path("step").asInt() > step)) {
            world.fail("roll: it begins " + cluster + " after a pause was asked for");
        }
        Instant decided = Instant.parse(record.path("since").asText());
        roll.value("window").ifPresent(window -> {
            LocalTime opens = LocalTime.parse(window.substring(0, 5));
            long open = Math.floorMod(ChronoUnit.SECONDS.between(opens, LocalTime.parse(window.substring(6))), 86_400);
            if (Math.floorMod(ChronoUnit.SECONDS.between(opens, LocalTime.ofInstant(decided, ZoneOffset.UTC)), 86_400)
                            >= open
                    || decided.plus(DECISION_TO_WRITE).isBefore(world.time.instant())) {
                world.fail("roll: it begins " + cluster + " outside its window");
            }
        });
    }

    private int lastStep() {
        return records.values().stream()
                .mapToInt(record -> record.path("step").asInt())
                .max()
                .orElse(0);
    }

    private static boolean isInHand(JsonNode record) {
        return !record.has("failed") && !Set.of("", "pending", "done").contains(phase(record));
    }

    private static String phase(JsonNode record) {
        return record.path("phase").asText();
    }
}
