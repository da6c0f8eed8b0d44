package io.fedctl.karmada.forecast;

import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.data.Manifests;
import io.fedctl.karmada.data.OwnerRule;
import io.fedctl.karmada.data.VolumeGuard;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Reader;
import io.fedctl.karmada.move.MovedFrom;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;

/** What a change does to data: that in claims, volumes, Namespaces and CRDs, and that of the claims which workloads make. */
final class DataRisks {
    private final Manifests manifests;
    private final KarmadaForecast forecast;
    private final boolean outage;
    private final ClaimRisks claims;
    private final List<Binding> holders = new ArrayList<>();
    private final Set<Workload.Id> unread = new LinkedHashSet<>();

    /** In an outage nothing counts as deleted, since the cluster is lost with all that it holds. */
    DataRisks(Reader reader, KarmadaForecast forecast, boolean outage) {
        this.manifests = new Manifests(reader, !outage);
        this.forecast = forecast;
        this.outage = outage;
        this.claims = new ClaimRisks(manifests, forecast);
    }

    /** Notes a binding, to be judged once it is known where the dependencies go. */
    void add(Binding binding) {
        claims.add(binding);
        if (binding.role().holdsData() || VolumeGuard.arePossible(binding)) {
            holders.add(binding);
        }
    }

    /** Adds the risks to the predictions, which are by binding key. */
    void assess(Map<String, Prediction> predictions, BiPredicate<Binding, Prediction> keepsData) {
        for (Binding holder : holders) {
            Prediction prediction = predictions.get(holder.key());
            if (prediction != null) {
                List<Risk> risks;
                if (keepsData.test(holder, prediction)) {
                    risks = ofInvalidRule(holder, prediction);
                } else if (holder.role().holdsData()) {
                    risks = deletions(holder, prediction);
                } else {
                    risks = ofOwnVolumes(holder, prediction);
                    shareWithRequirers(holder, risks, predictions);
                }
                predictions.put(holder.key(), prediction.withRisks(risks));
            }
        }
        claims.assess(predictions, keepsData);
    }

    Optional<String> caveat() {
        return unread.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "The manifests of " + Words.some(unread) + " are not seen; any volumes of theirs do not move.");
    }

    /** A dependency goes where its workloads do, so only leaving them out spares it. */
    private static void shareWithRequirers(Binding dependency, List<Risk> risks, Map<String, Prediction> predictions) {
        List<Risk> shared = risks.stream()
                .map(risk -> new Risk(risk.type(), risk.cluster(), dependency.id() + " follows it: " + risk.why()))
                .toList();
        dependency
                .requirers()
                .forEach(requirer -> predictions.computeIfPresent(
                        requirer.key(),
                        (key, each) -> each.verdict() == Verdict.STAYS ? each : each.withRisks(shared)));
    }

    private List<Risk> ofInvalidRule(Binding workload, Prediction prediction) {
        return prediction.left().stream()
                .flatMap(cluster ->
                        OwnerRule.of(workload, cluster, manifests.reader()).objection(cluster, false).stream())
                .toList();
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
                    case "PersistentVolumeClaim" -> "the claim is deleted there, with its data";
                    default -> "it is deleted there, with its data";
                };
        return emptied(holder, prediction).stream()
                .map(cluster -> new Risk(Risk.Type.DATA_LOSS, cluster, why))
                .toList();
    }

    private List<Risk> ofOwnVolumes(Binding workload, Prediction prediction) {
        SortedMap<String, VolumeGuard.Fate> fates = new TreeMap<>();
        emptied(workload, prediction)
                .forEach(cluster ->
                        fates.put(cluster, deletesCopies(workload) ? VolumeGuard.Fate.DELETED : VolumeGuard.Fate.LEFT));
        prediction.finalPlacement().forEach((cluster, keeps) -> {
            if (keeps < prediction.before().on(cluster)) {
                fates.put(cluster, VolumeGuard.Fate.SHRUNK);
            }
        });
        List<String> entered = prediction.entered();
        String elsewhere = !entered.isEmpty() && MovedFrom.of(workload).left().containsAll(entered)
                ? "it returns to its earlier data on " + Words.some(entered)
                : prediction.arrivals().isEmpty()
                                && !prediction.finalPlacement().isEmpty()
                        ? "the copies that remain have their own"
                        : "elsewhere it starts empty";
        Set<String> abandoned = claims.abandoned(workload, prediction);
        List<Risk> risks = new ArrayList<>();
        fates.forEach((cluster, fate) -> new VolumeGuard(workload, cluster, forecast.isUp(cluster), manifests)
                .risks(fate, elsewhere).stream()
                        .filter(risk -> risk.type() != Risk.Type.DATA_LEFT_BEHIND
                                || abandoned.contains(cluster)
                                || (fate == VolumeGuard.Fate.SHRUNK && !ClaimRisks.isTakenBack(workload, prediction)))
                        .forEach(risks::add));
        if (outage && risks.removeIf(risk -> risk.type() == Risk.Type.UNVERIFIED)) {
            unread.add(workload.id());
        }
        return risks;
    }

    /** The clusters that lose their copy, counting one in mid-eviction, and one whose destination is unknown. */
    private SortedSet<String> emptied(Binding binding, Prediction prediction) {
        if (prediction.verdict() == Verdict.UNKNOWN) {
            return forecast.mayEvict(binding);
        }
        SortedSet<String> emptied = new TreeSet<>(prediction.before().clusters());
        emptied.addAll(prediction.evictedFrom());
        emptied.removeAll(prediction.finalPlacement().clusters());
        return emptied;
    }

    private boolean deletesCopies(Binding binding) {
        return !outage && !binding.preservesResources();
    }
}
