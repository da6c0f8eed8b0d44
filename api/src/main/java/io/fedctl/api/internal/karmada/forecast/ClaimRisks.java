package io.fedctl.api.internal.karmada.forecast;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.internal.common.Predictions;
import io.fedctl.api.internal.karmada.data.Manifests;
import io.fedctl.api.internal.karmada.data.OwnerRule;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.EvictionTask;
import io.fedctl.api.internal.karmada.model.PolicyRef;
import io.fedctl.api.internal.karmada.model.Role;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the workloads that move away from a claim which Karmada propagates. It is created empty wherever it is new. */
final class ClaimRisks {
    private final Manifests manifests;
    private final KarmadaForecast forecast;
    private final Map<String, List<Binding>> claims = new TreeMap<>();
    private final Map<String, List<Binding>> workloads = new HashMap<>();

    ClaimRisks(Manifests manifests, KarmadaForecast forecast) {
        this.manifests = manifests;
        this.forecast = forecast;
    }

    void add(Binding binding) {
        String namespace = binding.id().namespace();
        if (binding.role() == Role.VOLUME && !binding.id().kind().equals("PersistentVolume")) {
            claims.computeIfAbsent(namespace, unused -> new ArrayList<>()).add(binding);
        } else if (binding.role().runsPods()) {
            workloads.computeIfAbsent(namespace, unused -> new ArrayList<>()).add(binding);
        }
    }

    /** Adds the risks to the predictions, which are by binding key. */
    void assess(Map<String, Prediction> predictions) {
        claims.forEach((namespace, all) -> {
            Map<String, Binding> moving = new LinkedHashMap<>();
            workloads.getOrDefault(namespace, List.of()).stream()
                    .filter(each -> predictions.containsKey(each.key())
                            && predictions.get(each.key()).verdict() != Verdict.STAYS)
                    .forEach(each -> moving.put(each.key(), each));
            all.forEach(claim -> assess(claim, moving, predictions));
        });
    }

    /** The clusters whose data a binding is started without. A move that is under way, or is taken back, starts nothing anew. */
    Set<String> abandoned(Binding binding, Prediction prediction) {
        if (prediction.verdict() == Verdict.UNKNOWN) {
            return new TreeSet<>(forecast.mayEvict(binding));
        }
        return isTakenBack(binding, prediction) ? Set.of() : new TreeSet<>(Predictions.left(prediction));
    }

    /** Whether a workload only goes back to copies that never stopped. */
    static boolean isTakenBack(Binding binding, Prediction prediction) {
        List<String> entered = Predictions.entered(prediction);
        return binding.role().runsPods()
                && !entered.isEmpty()
                && entered.stream()
                        .allMatch(cluster -> binding.taskOn(cluster)
                                .filter(EvictionTask::keepsCopy)
                                .isPresent());
    }

    private void assess(Binding claim, Map<String, Binding> moving, Map<String, Prediction> predictions) {
        Stream<Binding> candidates = claim.onlyFollows()
                ? claim.requirers().stream().flatMap(each -> Stream.ofNullable(moving.get(each.key())))
                : moving.values().stream();
        boolean used = false;
        boolean endangered = false;
        for (Binding workload : candidates.toList()) {
            Prediction prediction = requireNonNull(predictions.get(workload.key()));
            if (mayMount(workload, prediction, claim)) {
                List<Risk> risks = risks(claim, workload, prediction);
                predictions.put(
                        workload.key(),
                        Predictions.withRisks(
                                Predictions.withRisks(prediction, risks),
                                partings(claim, predictions.get(claim.key()), prediction)));
                used = true;
                endangered |= !risks.isEmpty();
            }
        }
        Prediction own = predictions.get(claim.key());
        if (own != null && (endangered || !(used || isUnusedGuest(claim, own)))) {
            predictions.put(claim.key(), Predictions.withRisks(own, risks(claim, claim, own)));
        }
    }

    /** Where a workload arrives without a claim that it mounts, its Pods stay Pending. One that follows it is never missing. */
    private static List<Risk> partings(Binding claim, @Nullable Prediction own, Prediction workload) {
        Set<String> there =
                own == null ? claim.placement().keySet() : own.finalPlacement().keySet();
        return Predictions.entered(workload).stream()
                .filter(cluster -> claim.requirers().isEmpty()
                        && !there.contains(cluster)
                        && !claim.isHeldOn(cluster)
                        && (own == null || own.verdict() != Verdict.UNKNOWN))
                .map(cluster -> new Risk(Risk.Type.PARTED, cluster, "no policy places " + claim.id() + " there"))
                .toList();
    }

    /** A claim is copied ahead of its workloads. If none of them followed, it comes home with nothing new in it. */
    private boolean isUnusedGuest(Binding claim, Prediction prediction) {
        List<String> left = Predictions.left(prediction);
        return returns(claim, prediction)
                && workloads.getOrDefault(claim.id().namespace(), List.of()).stream()
                        .filter(each -> left.stream().anyMatch(each.whereabouts()::contains))
                        .noneMatch(each -> mayMount(each, Predictions.inPlace(each, Verdict.STAYS, ""), claim));
    }

    /** Where a manifest cannot be read, a workload may mount any claim of its policy, and any that it would find where it goes. */
    private boolean mayMount(Binding workload, Prediction prediction, Binding claim) {
        if (claim.requirers().stream().anyMatch(each -> each.key().equals(workload.key()))) {
            return true;
        }
        return prediction.before().keySet().stream()
                .filter(claim.whereabouts()::contains)
                .min(String::compareTo)
                .map(cluster -> manifests
                        .mounts(workload, cluster, claim.id().name())
                        .match(
                                mounts -> mounts,
                                () -> false,
                                failure -> PolicyRef.permanentId(workload).equals(PolicyRef.permanentId(claim))
                                        || Predictions.entered(prediction).stream()
                                                .anyMatch(claim.whereabouts()::contains)))
                .orElse(false);
    }

    /** For the claim itself, or for a workload that mounts it. The word of either's owner counts. */
    private List<Risk> risks(Binding claim, Binding user, Prediction prediction) {
        String why =
                "the data in " + (claim.isClaim() ? "the claim " + claim.id().name() : claim.id()) + " does not move; "
                        + (returns(claim, prediction)
                                ? "it returns to its earlier data on " + Words.some(Predictions.entered(prediction))
                                : "elsewhere it starts empty");
        List<Risk> risks = new ArrayList<>();
        for (String cluster : abandoned(user, prediction).stream()
                .filter(claim.whereabouts()::contains)
                .toList()) {
            List<OwnerRule> rules = Stream.of(user, claim)
                    .distinct()
                    .map(each -> OwnerRule.of(each, cluster, manifests.reader()))
                    .toList();
            rules.stream()
                    .flatMap(rule -> rule.objection(cluster, forecast.isUp(cluster)).stream())
                    .findFirst()
                    .or(() -> Optional.of(new Risk(Risk.Type.DATA_LEFT_BEHIND, cluster, why))
                            .filter(risk -> rules.stream().noneMatch(OwnerRule::hasNothingToLose)))
                    .ifPresent(risks::add);
        }
        return risks;
    }

    private static boolean returns(Binding claim, Prediction prediction) {
        List<String> entered = Predictions.entered(prediction);
        return !entered.isEmpty() && entered.stream().allMatch(claim::isHeldOn);
    }
}
