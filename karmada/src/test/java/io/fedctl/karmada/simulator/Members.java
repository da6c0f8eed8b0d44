package io.fedctl.karmada.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** What really runs, which the control plane learns of late. */
final class Members {
    /** One object in one member, and its Work. */
    static final class Running {
        final String cluster;
        final Instant created;
        /** The replicas in its Work, which a member that is down gets later. */
        int wanted;

        int size;
        int ready;
        long generation = 1;
        boolean sick;
        boolean terminating;
        boolean everRan;
        boolean finished;

        /** The replicas that it had ready before it sickened, until the binding shows that. */
        int unreportedLoss;

        /** Its Work's status. */
        JsonNode reported;

        List<Object> reportedFacts;

        Running(String cluster, int size, Instant created) {
            this.created = created;
            this.cluster = cluster;
            this.wanted = size;
            this.size = size;
        }
    }

    /** By binding key, then by cluster. */
    final Map<String, SortedMap<String, Running>> copies = new TreeMap<>();

    /** The members whose control planes are down. Their Pods count as lost. */
    final Set<String> stopped = new TreeSet<>();

    /** The members where no new Pod gets ready. */
    final Set<String> broken = new TreeSet<>();

    /** Until when the Pods of a deleted copy are still there, by binding key and cluster. */
    final Map<List<String>, Instant> lastPods = new HashMap<>();

    SortedMap<String, Running> of(String key) {
        return copies.computeIfAbsent(key, unused -> new TreeMap<>());
    }

    Optional<Running> live(String key, String cluster) {
        return Optional.ofNullable(of(key).get(cluster)).filter(copy -> !copy.terminating);
    }

    int ready(String key, String cluster) {
        return stopped.contains(cluster)
                ? 0
                : live(key, cluster).map(copy -> copy.ready).orElse(0);
    }

    boolean hasPods(String key, String cluster, Instant now) {
        return of(key).containsKey(cluster) || now.isBefore(lastPods.getOrDefault(List.of(key, cluster), Instant.MIN));
    }

    void sicken(Running copy) {
        copy.sick = true;
        copy.unreportedLoss += copy.ready;
        copy.ready = 0;
    }

    /** Gives a binding just these copies, all ready. */
    void replace(String key, Placement sizes) {
        of(key).clear();
        sizes
                .forEach((cluster, size) ->
                        of(key).computeIfAbsent(cluster, unused -> new Running(cluster, size, Instant.MIN)).ready =
                                size);
    }

    void heal() {
        stopped.clear();
        broken.clear();
        copies.values().forEach(all -> all.values().forEach(copy -> copy.sick = false));
    }

    /** A second in the life of a binding's copies. False if they are all at rest. */
    boolean tick(Binding binding, Random random, Instant now) {
        boolean busy = false;
        for (Running copy : List.copyOf(of(binding.key()).values())) {
            if (copy.size != copy.wanted && !copy.terminating && !stopped.contains(copy.cluster)) {
                copy.size = copy.wanted;
                copy.ready = Math.min(copy.ready, copy.size);
                copy.generation++;
            }
            boolean grows = copy.ready < copy.size && !copy.sick && !broken.contains(copy.cluster);
            List<Object> facts = List.of(copy.size, copy.ready, copy.generation, copy.finished);
            if (stopped.contains(copy.cluster) || !(copy.terminating || grows || !facts.equals(copy.reportedFacts))) {
                continue;
            }
            busy = true;
            if (random.nextInt(4) == 0) {
                continue;
            }
            if (copy.terminating) {
                of(binding.key()).remove(copy.cluster);
                lastPods.put(List.of(binding.key(), copy.cluster), now.plusSeconds(random.nextInt(6)));
            } else if (grows && random.nextBoolean()) {
                copy.ready = Math.min(copy.size, copy.ready + 1 + random.nextInt(8));
                copy.everRan = true;
            } else {
                copy.reported = status(binding, copy);
                copy.reportedFacts = facts;
            }
        }
        return busy;
    }

    static JsonNode status(Binding binding, Running copy) {
        ObjectNode report = Json.object()
                .put("clusterName", copy.cluster)
                .put("applied", true)
                .put("health", copy.ready == copy.size || binding.isJob() ? "Healthy" : "Unhealthy");
        if (binding.isJob()) {
            ObjectNode status = report.putObject("status").put("active", copy.finished ? 0 : copy.size);
            if (copy.finished) {
                status.putArray("conditions")
                        .addObject()
                        .put("type", "Complete")
                        .put("status", "True");
            }
        } else if (binding.replicas() > 0) {
            report.putObject("status")
                    .put("replicas", copy.size)
                    .put("readyReplicas", copy.ready)
                    .put("generation", copy.generation)
                    .put("observedGeneration", copy.generation);
        }
        return report;
    }
}
