package io.fedctl.karmada.forecast;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.data.Manifests;
import io.fedctl.karmada.data.OwnerRule;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.EvictionTask;
import io.fedctl.karmada.model.PolicyRef;
import io.fedctl.karmada.model.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the workloads that move away from a claim which they mount. One that Karmada propagates is created empty wherever it is new. */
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
        if (binding.role() == Role.VOLUME
                ? !binding.id().kind().equals("PersistentVolume")
                : binding.id().kind().equals("DataVolume")) {
            claims.computeIfAbsent(namespace, unused -> new ArrayList<>()).add(binding);
        } else if (binding.role().runsPods()) {
            workloads.computeIfAbsent(namespace, unused -> new ArrayList<>()).add(binding);
        }
    }

    /** Adds the risks to the predictions, which are by binding key. */
    void assess(Map<String, Prediction> predictions, BiPredicate<Binding, Prediction> keepsData) {
        claims.forEach((namespace, all) -> {
            Map<String, Binding> moving = new LinkedHashMap<>();
            workloads.getOrDefault(namespace, List.of()).stream()
                    .filter(each -> predictions.containsKey(each.key())
                            && predictions.get(each.key()).verdict() != Verdict.STAYS)
                    .forEach(each -> moving.put(each.key(), each));
            all.forEach(claim -> assess(claim, moving, predictions, keepsData));
        });
        for (List<Binding> all : workloads.values()) {
            all.forEach(workload -> predictions.computeIfPresent(
                    workload.key(), (key, each) -> each.withRisks(ofManifest(workload, each))));
        }
    }

    /**
     * What only a workload's own manifest tells: that it mounts a claim which was made in the member, or that its owner's
     * annotation is invalid. Most workloads have neither, so one whose manifest cannot be read is not held up for it.
     */
    private List<Risk> ofManifest(Binding workload, Prediction prediction) {
        if (prediction.verdict() == Verdict.STAYS || prediction.has(Risk.Type.OWNER_RULE)) {
            return List.of();
        }
        return abandoned(workload, prediction).stream()
                .map(cluster ->
                        manifests.of(workload, cluster).map(own -> ofManifest(workload, prediction, cluster, own)))
                .<Risk>flatMap(risk -> risk.match(Optional::stream, Stream::empty, failure -> Stream.empty()))
                .toList();
    }

    private Optional<Risk> ofManifest(Binding workload, Prediction prediction, String cluster, Resource manifest) {
        List<String> local = Manifests.volumesOf(manifest).stream()
                .filter(name -> !prediction.arrivals().isEmpty() || prediction.verdict() == Verdict.UNKNOWN)
                .filter(not(workload.kind().claims(manifest).names()::contains))
                .filter(name -> claims.getOrDefault(workload.id().namespace(), List.of()).stream()
                        .noneMatch(claim -> claim.id().name().equals(name)
                                && claim.whereabouts().contains(cluster)))
                .toList();
        if (local.isEmpty() && !manifest.annotations().containsKey(OwnerRule.ANNOTATION)) {
            return Optional.empty();
        }
        OwnerRule owner = OwnerRule.of(workload, cluster, manifests.reader());
        Optional<Risk> objection = owner.objection(cluster, forecast.isUp(cluster) && !local.isEmpty());
        if (objection.isPresent() || local.isEmpty() || owner.hasNothingToLose()) {
            return objection;
        }
        String why = "it mounts the claim " + Words.some(local)
                + ", which Karmada does not propagate, so its data does not move";
        return Optional.of(new Risk(Risk.Type.DATA_LEFT_BEHIND, cluster, why));
    }

    /** The clusters whose data a binding is started without. A move that is under way, or is taken back, starts nothing anew. */
    Set<String> abandoned(Binding binding, Prediction prediction) {
        if (prediction.verdict() == Verdict.UNKNOWN) {
            return forecast.mayEvict(binding);
        }
        return isTakenBack(binding, prediction) ? Set.of() : new TreeSet<>(prediction.left());
    }

    /** Whether a workload only goes back to copies that never stopped. */
    static boolean isTakenBack(Binding binding, Prediction prediction) {
        List<String> entered = prediction.entered();
        return binding.role().runsPods()
                && !entered.isEmpty()
                && entered.stream()
                        .allMatch(cluster -> binding.taskOn(cluster)
                                .filter(EvictionTask::keepsCopy)
                                .isPresent());
    }

    private void assess(
            Binding claim,
            Map<String, Binding> moving,
            Map<String, Prediction> predictions,
            BiPredicate<Binding, Prediction> keepsData) {
        Stream<Binding> candidates = claim.onlyFollows()
                ? claim.requirers().stream().flatMap(each -> Stream.ofNullable(moving.get(each.key())))
                : moving.values().stream();
        Prediction own = predictions.get(claim.key());
        boolean ownerless = own != null && !own.left().isEmpty() && !hasKnownUser(claim);
        boolean used = false;
        boolean endangered = false;
        for (Binding workload : candidates.toList()) {
            Prediction prediction = requireNonNull(predictions.get(workload.key()));
            if (mayMount(workload, prediction, claim, ownerless)) {
                List<Risk> risks =
                        risks(claim, workload, prediction, claim.isClaim() && keepsData.test(workload, prediction));
                List<Risk> parted = colocationRisks(claim, own, prediction);
                predictions.put(workload.key(), prediction.withRisks(risks).withRisks(parted));
                used = true;
                endangered |= !risks.isEmpty();
            }
        }
        if (own != null && claim.role() == Role.VOLUME && (endangered || !(used || isUnusedGuest(claim, own)))) {
            predictions.put(claim.key(), own.withRisks(risks(claim, claim, own, false)));
        }
    }

    /** Where a workload arrives without a claim that it mounts, its Pods stay Pending. One that follows it is never missing. */
    private static List<Risk> colocationRisks(Binding claim, @Nullable Prediction own, Prediction workload) {
        Set<String> there = own == null
                ? claim.placement().clusters()
                : own.finalPlacement().clusters();
        return workload.entered().stream()
                .filter(cluster -> claim.requirers().isEmpty()
                        && !there.contains(cluster)
                        && !claim.isHeldOn(cluster)
                        && (own == null || own.verdict() != Verdict.UNKNOWN))
                .map(cluster -> new Risk(Risk.Type.PARTED, cluster, "no policy places " + claim.id() + " there"))
                .toList();
    }

    /** A claim is copied ahead of its workloads. If none of them followed, it comes home with nothing new in it. */
    private boolean isUnusedGuest(Binding claim, Prediction prediction) {
        List<String> left = prediction.left();
        return returns(claim, prediction)
                && neighboursOf(claim)
                        .filter(each -> left.stream().anyMatch(each.whereabouts()::contains))
                        .noneMatch(each -> mayMount(each, Prediction.inPlace(each, Verdict.STAYS, ""), claim, true));
    }

    private boolean hasKnownUser(Binding claim) {
        return !claim.requirers().isEmpty()
                || neighboursOf(claim)
                        .anyMatch(workload -> mounts(workload, workload.whereabouts(), claim, () -> false));
    }

    private Stream<Binding> neighboursOf(Binding claim) {
        return workloads.getOrDefault(claim.id().namespace(), List.of()).stream();
    }

    /** By its manifest on the first of these clusters that has the claim too. */
    private boolean mounts(Binding workload, Set<String> clusters, Binding claim, BooleanSupplier ifUnreadable) {
        return clusters.stream()
                .filter(claim.whereabouts()::contains)
                .limit(1)
                .map(cluster -> manifests.mounts(workload, cluster, claim.id().name()))
                .anyMatch(answer -> answer.match(yes -> yes, () -> false, failure -> ifUnreadable.getAsBoolean()));
    }

    /**
     * Where a manifest cannot be read, a workload may mount any claim of its policy, and any that it would find where it goes.
     *
     * @param ownerless whether the claim moves and nothing is known to mount it, so that any such workload beside it may
     */
    private boolean mayMount(Binding workload, Prediction prediction, Binding claim, boolean ownerless) {
        if (claim.requirers().stream().anyMatch(each -> each.key().equals(workload.key()))) {
            return true;
        }
        BooleanSupplier likely = () -> ownerless
                || PolicyRef.permanentId(workload).equals(PolicyRef.permanentId(claim))
                || !Collections.disjoint(prediction.entered(), claim.whereabouts());
        return mounts(workload, prediction.before().clusters(), claim, likely);
    }

    /** For the claim itself, or for a workload that mounts it. The word of either's owner counts. */
    private List<Risk> risks(Binding claim, Binding user, Prediction prediction, boolean copied) {
        String fresh =
                prediction.arrivals().isEmpty() ? "the copies that remain have their own" : "elsewhere it starts empty";
        String why =
                "the data in " + (claim.isClaim() ? "the claim " + claim.id().name() : claim.id()) + " does not move; "
                        + (returns(claim, prediction)
                                ? "it returns to its earlier data on " + Words.some(prediction.entered())
                                : fresh);
        List<Risk> risks = new ArrayList<>();
        for (String cluster : abandoned(user, prediction)) {
            if (!claim.whereabouts().contains(cluster)) {
                continue;
            }
            List<OwnerRule> rules = Stream.of(user, claim)
                    .distinct()
                    .map(each -> OwnerRule.of(each, cluster, manifests.reader()))
                    .toList();
            rules.stream()
                    .flatMap(rule -> rule.objection(cluster, !copied && forecast.isUp(cluster)).stream())
                    .findFirst()
                    .or(() -> Optional.of(new Risk(Risk.Type.DATA_LEFT_BEHIND, cluster, why))
                            .filter(risk -> !copied && rules.stream().noneMatch(OwnerRule::hasNothingToLose)))
                    .ifPresent(risks::add);
        }
        return risks;
    }

    private static boolean returns(Binding claim, Prediction prediction) {
        List<String> entered = prediction.entered();
        return !entered.isEmpty() && entered.stream().allMatch(claim::isHeldOn);
    }
}
