package io.fedctl.api.internal.karmada.forecast;

import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.impact.internal.common.Predictions;
import io.fedctl.api.internal.karmada.migration.MovedFrom;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.ClaimTemplates;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What a change does to data: that in claims, volumes, Namespaces and CRDs, and that of a StatefulSet's own claims. */
final class DataRisks {
    private final StatefulSets statefulSets;
    private final KarmadaForecast forecast;
    private final boolean outage;
    private final List<Binding> holders = new ArrayList<>();
    private final Set<Workload.Id> unread = new LinkedHashSet<>();

    /** In an outage nothing counts as deleted, since the cluster is lost with all that it holds. */
    DataRisks(StatefulSets statefulSets, KarmadaForecast forecast, boolean outage) {
        this.statefulSets = statefulSets;
        this.forecast = forecast;
        this.outage = outage;
    }

    /** Notes a binding, to be judged once it is known where the dependencies go. */
    void add(Binding binding) {
        if (binding.role().holdsData() || isStatefulSet(binding)) {
            holders.add(binding);
        }
    }

    /** Adds the risks to the predictions, which are by binding key. */
    void assess(Map<String, Prediction> predictions) {
        for (Binding holder : holders) {
            predictions.computeIfPresent(
                    holder.key(),
                    (key, prediction) -> Predictions.withRisks(
                            prediction,
                            isStatefulSet(holder) ? ofOwnClaims(holder, prediction) : deletions(holder, prediction)));
            if (holder.isClaim()) {
                Stream.concat(
                                Stream.of(holder.key()),
                                holder.requirers().stream().map(Binding.Requirer::key))
                        .forEach(key -> predictions.computeIfPresent(key, (unused, each) -> leaving(holder, each)));
            }
        }
    }

    Optional<String> caveat() {
        return unread.isEmpty()
                ? Optional.empty()
                : Optional.of("The volumeClaimTemplates of " + Words.some(unread)
                        + " are not seen: their data does not move, and with whenDeleted: Delete it is deleted.");
    }

    /** A caveat shows only with the impact, and a failed read must not pass for a move that deletes nothing. */
    Optional<String> warning() {
        return statefulSets
                .failure()
                .filter(why -> !unread.isEmpty())
                .map(why -> "cannot tell whether moving " + Words.some(unread) + " deletes volumes: " + why);
    }

    private List<Risk> deletions(Binding holder, Prediction prediction) {
        if (!deletesCopies(holder)) {
            return List.of();
        }
        String why =
                switch (holder.id().kind()) {
                    case "Namespace" -> "the Namespace is deleted there, with all that is in it";
                    case "CustomResourceDefinition" -> "the CRD is deleted there, with every object of its kind";
                    case "PersistentVolume" -> "the volume is deleted there";
                    default -> "the claim is deleted there, with its data";
                };
        return emptied(holder, prediction).stream()
                .map(cluster -> new Risk(Risk.Type.DATA_LOSS, cluster, why))
                .toList();
    }

    private List<Risk> ofOwnClaims(Binding statefulSet, Prediction prediction) {
        List<Risk> risks = new ArrayList<>();
        for (String cluster : emptied(statefulSet, prediction)) {
            Optional<ClaimTemplates> claims = statefulSets.claimsOf(statefulSet, cluster);
            if (claims.isEmpty()) {
                unread.add(statefulSet.id());
            } else if (!claims.get().names().isEmpty()) {
                risks.add(ofLeaving(statefulSet, claims.get(), cluster, prediction));
            }
        }
        new TreeMap<>(prediction.finalPlacement()).forEach((cluster, keeps) -> {
            int lost = prediction.before().getOrDefault(cluster, 0) - keeps;
            if (lost > 0) {
                statefulSets
                        .claimsOf(statefulSet, cluster)
                        .filter(claims ->
                                claims.goWithReplicas() && !claims.names().isEmpty())
                        .ifPresent(claims -> risks.add(new Risk(
                                Risk.Type.DATA_LOSS,
                                cluster,
                                "it is scaled down by " + lost + ", which deletes volumes (whenScaled: Delete)")));
            }
        });
        return risks;
    }

    private Risk ofLeaving(Binding statefulSet, ClaimTemplates claims, String cluster, Prediction prediction) {
        String volumes = "its volumes (" + Words.some(claims.names()) + ")";
        if (claims.goWithIt() && deletesCopies(statefulSet)) {
            return new Risk(Risk.Type.DATA_LOSS, cluster, volumes + " are deleted with it (whenDeleted: Delete)");
        }
        List<String> entered = entered(prediction);
        boolean returns =
                !claims.goWithIt() && !entered.isEmpty() && entered.stream().allMatch(each -> wasOn(statefulSet, each));
        return new Risk(
                Risk.Type.DATA_LEFT_BEHIND,
                cluster,
                returns
                        ? "what was written to " + volumes + " there does not move; it returns to its earlier ones on "
                                + Words.some(entered)
                        : "the data in " + volumes + " does not move; elsewhere it starts empty");
    }

    /** A claim is created empty wherever it is new, so its data stays behind, for it and for its workloads. */
    private static Prediction leaving(Binding claim, Prediction prediction) {
        List<String> left = Predictions.left(prediction);
        if (left.isEmpty()) {
            return prediction;
        }
        List<String> entered = entered(prediction);
        boolean returns = !entered.isEmpty() && entered.stream().allMatch(cluster -> wasOn(claim, cluster));
        if (returns && (claim.preservesResources() || entered.stream().allMatch(claim::isHeldOn))) {
            String note = "the claim " + claim.id().name() + " still has its earlier data on " + Words.some(entered);
            return Predictions.amended(prediction, prediction.stranded(), List.of(note), List.of());
        }
        String why = "the data in the claim " + claim.id().name() + " does not move; "
                + (returns ? "fedctl holds no earlier copy on " + Words.some(entered) : "elsewhere it starts empty");
        return Predictions.withRisks(
                prediction,
                left.stream()
                        .map(cluster -> new Risk(Risk.Type.DATA_LEFT_BEHIND, cluster, why))
                        .toList());
    }

    /** The clusters that lose their copy, counting one in mid-eviction, and one whose destination is unknown. */
    private SortedSet<String> emptied(Binding binding, Prediction prediction) {
        if (prediction.verdict() == Verdict.UNKNOWN) {
            return new TreeSet<>(forecast.mayEvict(binding));
        }
        SortedSet<String> emptied = new TreeSet<>(prediction.before().keySet());
        emptied.addAll(prediction.evictedFrom());
        emptied.removeAll(prediction.finalPlacement().keySet());
        return emptied;
    }

    private boolean deletesCopies(Binding binding) {
        return !outage && !binding.preservesResources();
    }

    private static boolean wasOn(Binding binding, String cluster) {
        return binding.isHeldOn(cluster) || MovedFrom.of(binding).left().contains(cluster);
    }

    private static List<String> entered(Prediction prediction) {
        return prediction.finalPlacement().keySet().stream()
                .filter(cluster -> !prediction.before().containsKey(cluster))
                .sorted()
                .toList();
    }

    private static boolean isStatefulSet(Binding binding) {
        return binding.id().kind().equals(ClaimTemplates.STATEFUL_SET.kind());
    }
}
